#include "io/report/encode.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/mesh/bounds.hpp"
#include "core/results/quantities.hpp"

namespace sprue::report {
namespace {

using Json = nlohmann::json;

constexpr std::uint16_t highest_code = 65534;
constexpr std::uint16_t no_value = 65535;

// Little-endian, as every machine with a browser is.
template <class T>
std::string base64(const std::vector<T>& numbers) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  text.reserve(numbers.size() * sizeof(T) * 4 / 3 + 4);
  std::uint32_t held = 0;
  unsigned bits = 0;
  for (const T number : numbers)
    for (unsigned shift = 0; shift < 8 * sizeof(T); shift += 8) {
      held = held << 8U | (static_cast<std::uint32_t>(number) >> shift & 0xFFU);
      for (bits += 8; bits >= 6; bits -= 6) text += digits[held >> (bits - 6) & 0x3FU];
    }
  if (bits > 0) text += digits[held << (6 - bits) & 0x3FU];
  return text.append((4 - text.size() % 4) % 4, '=');
}

std::uint16_t code_of(double value, double low, double high) {
  if (!std::isfinite(value)) return no_value;
  const double share = high > low ? std::clamp((value - low) / (high - low), 0.0, 1.0) : 0;
  return static_cast<std::uint16_t>(std::lround(share * highest_code));
}

std::string encode_corners(const Elements& elements, bool is_narrow) {
  return is_narrow ? base64(std::vector<std::uint16_t>(elements.corners.begin(), elements.corners.end()))
                   : base64(elements.corners);
}

Json encode_field(const Picture& picture, int place, Scale scale) {
  if (!(scale.low <= scale.high)) scale.low = scale.high = 0;
  const Quantity quantity = quantity_named(scale.name);
  const bool is_logarithmic = quantity.is_wide && scale.low > 0 && scale.high > 30 * scale.low;
  const auto spaced = [&](double value) { return is_logarithmic ? std::log(value) : value; };
  const auto codes = [&](const Table& table, int column, const std::vector<Index>& rows) {
    std::vector<std::uint16_t> all(rows.size());
    const double low = spaced(scale.low);
    const double high = spaced(scale.high);
    for (std::size_t k = 0; k < rows.size(); ++k) all[k] = code_of(spaced(table.at(rows[k], column)), low, high);
    return base64(all);
  };
  // Seconds read better than a few minutes do, and minutes better than a few hours.
  const double largest = std::max(-scale.low, scale.high) / (quantity.dimension == dim::time ? 3 : 1);
  const ShownUnit unit = quantity.unit_for(largest);
  Json field{{"name", scale.name},
             {"heading", heading_of(scale.name)},
             {"unit", unit.symbol},
             {"low", unit.from_si(scale.low)},
             {"high", unit.from_si(scale.high)},
             {"isLogarithmic", is_logarithmic}};
  if (const int column = place - picture.at_points.columns; column >= 0) {
    field["faces"] = codes(picture.in_cells, column, picture.faces.rows);
    field["bodies"] = codes(picture.in_cells, column, picture.bodies.rows);
    return field;
  }
  std::vector<Index> rows(picture.points.size());
  std::transform(picture.points.begin(), picture.points.end(), rows.begin(), [](const Point& at) { return at.row; });
  field["points"] = codes(picture.at_points, place, rows);
  return field;
}

}  // namespace

void Scale::include(double value) {
  if (!std::isfinite(value)) return;
  low = std::min(low, value);
  high = std::max(high, value);
}

Json encode(const Picture& picture, const std::vector<Scale>& scales) {
  Bounds bounds;
  for (const Point& point : picture.points) bounds.include(point.position);
  std::vector<std::uint16_t> positions;
  positions.reserve(3 * picture.points.size());
  for (const Point& point : picture.points)
    for (int axis = 0; axis < 3; ++axis)
      positions.push_back(code_of(point.position[axis], bounds.low[axis], bounds.high[axis]));
  Json fields = Json::array();
  for (int k = 0; k < count_of(scales); ++k) fields.push_back(encode_field(picture, k, scales[k]));
  const bool is_narrow = picture.points.size() <= 65536;
  return {{"low", {bounds.low.x, bounds.low.y, bounds.low.z}},
          {"high", {bounds.high.x, bounds.high.y, bounds.high.z}},
          {"positions", base64(positions)},
          {"isNarrow", is_narrow},
          {"lines", encode_corners(picture.lines, is_narrow)},
          {"faces", encode_corners(picture.faces, is_narrow)},
          {"bodies", encode_corners(picture.bodies, is_narrow)},
          {"bodySizes", base64(picture.bodies.sizes)},
          {"fields", std::move(fields)}};
}

double to_seven_digits(double value) { return std::strtod(fmt::format("{:.7g}", value).c_str(), nullptr); }

Json encode(const std::vector<Vec3>& points) {
  Json all = Json::array();
  for (const Vec3& at : points) all.push_back({to_seven_digits(at.x), to_seven_digits(at.y), to_seven_digits(at.z)});
  return all;
}

}  // namespace sprue::report
