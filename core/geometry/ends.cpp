#include "core/geometry/ends.hpp"

#include <cctype>

#include <fmt/format.h>

#include "core/geometry/selectors.hpp"
#include "core/mesh/groups.hpp"

namespace sprue {
namespace {

// Where an end is not flat, it is this share of the part's length.
constexpr double cap = 0.05;
// Ends whose sizes differ by more than this factor are those of a die.
constexpr double taper = 1.05;

End flat_end(const HostMesh& mesh, const std::vector<CellSide>& boundary, int axis, bool is_high) {
  return {"", fmt::format("{{plane: {{{}: {}}}}}", static_cast<char>('x' + axis), is_high ? "max" : "min"),
          measure_of(mesh, sides_in(mesh, boundary, {axis, is_high ? Plane::Level::max : Plane::Level::min}))};
}

End round_end(const HostMesh& mesh, const std::vector<CellSide>& boundary, int axis, bool is_high) {
  const Bounds part = bounds_of(mesh.points);
  const Vec3 margin = cap * part.longest_side() * Vec3{1, 1, 1};
  Bounds box{part.low - margin, part.high + margin};
  if (is_high)
    box.low[axis] = part.high[axis] - cap * part.size()[axis];
  else
    box.high[axis] = part.low[axis] + cap * part.size()[axis];
  std::vector<CellSide> sides;
  std::copy_if(boundary.begin(), boundary.end(), std::back_inserter(sides),
               [&](CellSide side) { return box.distance_to(centre_of(mesh, side)) == 0; });
  return {"",
          fmt::format("{{box: [[{:.5g}, {:.5g}, {:.5g}], [{:.5g}, {:.5g}, {:.5g}]]}}", box.low.x, box.low.y, box.low.z,
                      box.high.x, box.high.y, box.high.z),
          measure_of(mesh, sides)};
}

// The higher, the more likely: ends that differ, and otherwise small ones.
std::pair<double, double> promise_of(const std::array<End, 2>& ends) {
  const auto [small, large] = std::minmax(ends[0].measure, ends[1].measure);
  return {large > taper * small ? large / small : 1, -large};
}

std::array<End, 2> likeliest_ends(const HostMesh& mesh) {
  const std::vector<CellSide> boundary = boundary_of(mesh);
  const Bounds part = bounds_of(mesh.points);
  std::optional<std::array<End, 2>> best;
  std::vector<End> lone;
  for (int axis = 0; axis < 3; ++axis) {
    if (part.size()[axis] < 1e-4 * part.longest_side()) continue;
    const std::array<End, 2> ends{flat_end(mesh, boundary, axis, false), flat_end(mesh, boundary, axis, true)};
    if (ends[0].measure > 0 && ends[1].measure > 0 && (!best || promise_of(ends) > promise_of(*best))) best = ends;
    std::copy_if(ends.begin(), ends.end(), std::back_inserter(lone), [](const End& end) { return end.measure > 0; });
  }
  if (best) return *best;
  if (lone.size() >= 2) return {lone[0], lone[1]};
  return {round_end(mesh, boundary, part.longest_axis(), false), round_end(mesh, boundary, part.longest_axis(), true)};
}

}  // namespace

std::optional<End> named_end(const HostMesh& mesh, const std::vector<std::string>& hints, bool is_boundary) {
  for (const std::string& hint : hints)
    for (const Group& group : mesh.groups) {
      std::string name = group.names.front();
      for (char& c : name) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
      if (name.find(hint) == std::string::npos || is_empty(group)) continue;
      if (const Extent extent = extent_of(mesh, group); !is_boundary || extent.dimension == mesh.dimension() - 1)
        return End{group.names.front(), "", extent.measure};
    }
  return {};
}

std::array<End, 2> guess_ends(const HostMesh& mesh, const std::array<std::string, 2>& names) {
  std::array<End, 2> ends = likeliest_ends(mesh);
  if (ends[1].measure > taper * ends[0].measure) std::swap(ends[0], ends[1]);
  for (int k = 0; k < 2; ++k)
    for (ends[k].name = names[k]; has_group(mesh, ends[k].name);) ends[k].name += "_end";
  return ends;
}

}  // namespace sprue
