#include "core/geometry/listing.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/geometry/selectors.hpp"
#include "core/mesh/description.hpp"
#include "core/mesh/groups.hpp"

namespace sprue {
namespace {

std::string area(double square_metres) {
  if (square_metres >= 0.1) return words::number(square_metres) + " m²";
  return square_metres >= 1e-3 ? words::number(1e4 * square_metres) + " cm²"
                               : words::number(1e6 * square_metres) + " mm²";
}

// What should be 0 seldom is, after a sum.
Vec3 rounded(Vec3 position, double size) {
  for (int axis = 0; axis < 3; ++axis)
    if (std::abs(position[axis]) < 1e-4 * size) position[axis] = 0;
  return position;
}

}  // namespace

std::string describe(const Extent& extent) {
  if (extent.dimension == 0) return "centred on " + words::position(extent.centre);
  const auto in_words = extent.dimension == 1 ? words::length : extent.dimension == 2 ? area : words::volume;
  return fmt::format("{} centred on {}", in_words(extent.measure),
                     words::position(rounded(extent.centre, std::pow(extent.measure, 1.0 / extent.dimension))));
}

std::string describe(const Gap& gap) {
  return fmt::format("{:.1f} cells across {}, at {}", gap.cells, words::length(gap.width),
                     words::position(rounded(gap.middle, gap.width)));
}

std::vector<std::string> aligned(const std::vector<std::array<std::string, 2>>& rows) {
  std::size_t width = 0;
  for (const auto& [name, text] : rows) width = std::max(width, name.size());
  std::vector<std::string> lines;
  lines.reserve(rows.size());
  for (const auto& [name, text] : rows) lines.push_back(fmt::format("  {:{}}  {}", name, width, text));
  return lines;
}

std::vector<std::string> list_groups(const HostMesh& mesh, bool with_entities) {
  std::vector<std::array<std::string, 2>> rows;
  for (const Group& group : mesh.groups)
    if (with_entities || !entity_dimension(group))
      rows.push_back({label_of(group),
                      describe_members(group) + (is_empty(group) ? "" : "; " + describe(extent_of(mesh, group)))});
  return aligned(rows);
}

}  // namespace sprue
