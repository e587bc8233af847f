#include "physics/laminate/direction_file.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/input/csv.hpp"

namespace sprue::laminate {
namespace {

constexpr const char* row_form = "Each row is a cell's number in the mesh file, and then x, y and z: 17, 1, 0.5, 0.";

using csv::Fields;
using csv::number_in;

struct Columns {
  std::array<Index, 4> places = {0, 1, 2, 3};  // of the cell, x, y and z
  Index count = 4;
};

// Spreadsheets leave empty fields. Those at the start are dropped if there are too many.
Fields split(const std::string& line, char separator, Index wanted) {
  Fields fields = csv::split(line, separator);
  while (count_of(fields) > wanted && fields.front().empty()) fields.erase(fields.begin());
  return fields;
}

// By the first separator that gives as many fields as are wanted, or failing that the most.
Fields fields_of(const std::string& line, Index wanted) {
  if (line.find_first_not_of(";,\t \"") == std::string::npos) return {};
  Fields most;
  for (const char separator : {';', '\t', ',', ' '}) {
    Fields fields = split(line, separator, wanted);
    if (count_of(fields) == wanted) return fields;
    if (fields.size() > most.size()) most = std::move(fields);
    if (most.size() > 1 && separator == ';') break;
  }
  return most;
}

// 0 for the name of the cell's number, 1 to 3 for a name such as x, dY or dir_z, and none for any other.
Index role_of(std::string name) {
  for (char& c : name) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  if (name == "cell" || name == "element" || name == "id") return 0;
  const std::size_t size = name.size();
  if (size == 0 || (size > 2 && name[size - 2] >= 'a' && name[size - 2] <= 'z')) return none;
  return name.back() >= 'x' && name.back() <= 'z' ? name.back() - 'x' + 1 : none;
}

// A header that names one of them twice, such as that of a position and a direction, is not followed.
std::optional<Columns> columns_named_in(const Fields& header) {
  Columns columns{{none, none, none, none}, count_of(header)};
  for (Index k = 0; k < columns.count; ++k) {
    const Index role = columns.count == 4 ? std::max(role_of(header[k]), 0) : role_of(header[k]);
    if (role != none && std::exchange(columns.places[role], k) != none) return {};
  }
  return std::count(columns.places.begin(), columns.places.end(), none) == 0 ? std::optional(columns) : std::nullopt;
}

void add_row(const Fields& fields, const Columns& columns, const Place& place, CellDirections& directions) {
  if (count_of(fields) != columns.count)
    throw InputError(
        place, fmt::format("the row has {}, not {}", words::count(count_of(fields), "value"), columns.count), row_form);
  std::array<double, 4> values{};
  for (int k = 0; k < 4; ++k) {
    const std::optional<double> value = number_in(fields[columns.places[k]]);
    if (!value)
      throw InputError(place, fmt::format("'{}' is not a number", fields[columns.places[k]].substr(0, 40)), row_form);
    values[k] = *value;
  }
  if (values[0] != std::floor(values[0]) || std::abs(values[0]) > 1e15)
    throw InputError(place, fmt::format("'{}' is not the number of a cell", fields[columns.places[0]]), row_form);
  const auto cell = static_cast<GlobalIndex>(values[0]);
  const Vec3 direction{values[1], values[2], values[3]};
  if (!(norm(direction) > 0 && std::isfinite(norm(direction))))
    throw InputError(place, fmt::format("the vector of cell {} has no direction", cell), "Give one such as 1, 0, 0.");
  if (!directions.emplace(cell, normalized(direction)).second)
    throw InputError(place, fmt::format("cell {} has a row already", cell), "Give each cell one direction.");
}

}  // namespace

CellDirections parse_directions(const std::string& bytes, const std::string& file) {
  CellDirections directions;
  Columns columns;
  Place place{file};
  for (const std::string& line : csv::lines_of(bytes)) {
    const Fields fields = fields_of(line, columns.count);
    ++place.line;
    if (fields.empty() || fields.front()[0] == '#') continue;
    const auto numbers =
        std::count_if(fields.begin(), fields.end(), [](const auto& f) { return number_in(f).has_value(); });
    // A title may hold a number or two, such as a date.
    if (directions.empty() && numbers < 3 && numbers < count_of(fields))
      columns = columns_named_in(fields_of(line, count_of(line))).value_or(columns);
    else
      add_row(fields, columns, place, directions);
  }
  if (directions.empty()) throw InputError({file}, "the file has no row of four numbers", row_form);
  return directions;
}

}  // namespace sprue::laminate
