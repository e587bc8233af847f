#include "core/geometry/measures.hpp"

#include <map>
#include <numeric>

namespace sprue {

Group all_cells(const HostMesh& mesh) {
  Group group;
  for (const Shape shape : mesh.cell_shapes()) {
    group.members[shape].resize(mesh.blocks[shape].size());
    std::iota(group.members[shape].begin(), group.members[shape].end(), 0);
  }
  return group;
}

std::vector<CellSide> boundary_of(const HostMesh& mesh) {
  std::vector<CellSide> boundary;
  for_each_side(mesh, [&](const std::vector<CellSide>& sides) {
    if (sides.size() == 1) boundary.push_back(sides.front());
  });
  return boundary;
}

PerCell<Index> kinds_of_cells(const HostMesh& mesh) {
  const std::vector<Shape> shapes = mesh.cell_shapes();
  const int dimension = mesh.dimension();
  PerCell<Index> kinds(mesh, 0);
  Index count = 1;
  for (const Group& group : mesh.groups) {
    const auto is_lower_and_held = [&](Shape shape) {
      return dimension_of(shape) < dimension && !group.members[shape].empty();
    };
    if (std::any_of(all_shapes.begin(), all_shapes.end(), is_lower_and_held)) continue;
    std::map<Index, Index> within_group;
    for (const Shape shape : shapes)
      for (const Index cell : group.members[shape]) {
        const auto [entry, is_new] = within_group.try_emplace(kinds[{shape, cell}], count);
        count += is_new ? 1 : 0;
        kinds[{shape, cell}] = entry->second;
      }
  }
  return kinds;
}

Extent extent_of(const HostMesh& mesh, const Group& group) {
  Extent extent;
  for_each_member(group, [&](Element element) {
    if (dimension_of(element.shape) > extent.dimension) extent = {dimension_of(element.shape), 0, {}};
    for (const Simplex& simplex : simplices_of(mesh, element)) {
      extent.measure += simplex.measure();
      extent.centre += simplex.measure() * simplex.centre();
    }
  });
  if (extent.measure > 0) extent.centre = extent.centre / extent.measure;
  return extent;
}

double measure_of(const HostMesh& mesh, const std::vector<CellSide>& sides) {
  double sum = 0;
  for (const CellSide side : sides)
    for (const Simplex& simplex : simplices_of(mesh, side)) sum += simplex.measure();
  return sum;
}

Nearest nearest_in(const HostMesh& mesh, const Group& group, const Vec3& point) {
  Nearest nearest;
  for_each_member(group, [&](Element element) {
    Bounds bounds;
    for (int k = 0; k < corner_count(element.shape); ++k)
      bounds.include(mesh.points[mesh.corners(element.shape, element.index)[k]]);
    if (bounds.distance_to(point) >= nearest.distance) return;
    for (const Simplex& simplex : simplices_of(mesh, element))
      if (const Vec3 position = simplex.closest_to(point); norm(position - point) < nearest.distance)
        nearest = {element, position, norm(position - point)};
  });
  return nearest;
}

}  // namespace sprue
