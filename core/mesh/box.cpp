#include "core/mesh/box.hpp"

#include <numeric>

#include "core/mesh/elements.hpp"
#include "core/mesh/topology.hpp"

namespace sprue {
namespace {

using Counts = std::array<Index, 3>;

// Calls `visit(position)` on a grid, with x running fastest.
template <class Visit>
void for_each_position(const Counts& counts, const Visit& visit) {
  for (Index k = 0; k < counts[2]; ++k)
    for (Index j = 0; j < counts[1]; ++j)
      for (Index i = 0; i < counts[0]; ++i) visit(Counts{i, j, k});
}

void add_nodes(HostMesh& mesh, const Vec3& size, const Counts& cells) {
  const Counts nodes{cells[0] + 1, cells[1] + 1, cells[2] + 1};
  mesh.points.reserve(static_cast<Offset>(nodes[0]) * nodes[1] * nodes[2]);
  for_each_position(nodes, [&](const Counts& at) {
    Vec3 point;
    // Dividing first puts the last node exactly at the box's size.
    for (int axis = 0; axis < 3; ++axis)
      if (cells[axis] > 0) point[axis] = size[axis] * (static_cast<double>(at[axis]) / cells[axis]);
    mesh.points.push_back(point);
  });
  mesh.node_tags.resize(mesh.points.size());
  std::iota(mesh.node_tags.begin(), mesh.node_tags.end(), 1);
}

}  // namespace

HostMesh make_box(const Vec3& size, const std::array<Index, 3>& cells) {
  const bool is_solid = cells[2] > 0;
  const Shape shape = is_solid ? Shape::hexahedron : Shape::quadrilateral;
  const Counts layers{cells[0], cells[1], is_solid ? cells[2] : 1};
  const Index cell_count = layers[0] * layers[1] * layers[2];
  // Which of a cell's sides faces xmin, xmax, ymin, ymax, zmin and zmax.
  const std::vector<int> wall_sides = is_solid ? std::vector{5, 3, 2, 4, 0, 1} : std::vector{3, 1, 0, 2};

  HostMesh mesh;
  mesh.source = "the box";
  add_nodes(mesh, size, cells);
  for (const char* name : {"box", "xmin", "xmax", "ymin", "ymax", "zmin", "zmax"}) mesh.groups.push_back({{name}, {}});
  mesh.groups.resize(1 + wall_sides.size());
  mesh.blocks[shape].nodes.reserve(static_cast<Offset>(cell_count) * corner_count(shape));
  mesh.blocks[shape].tags.reserve(cell_count);

  const Index row = cells[0] + 1;
  const Index plane = is_solid ? row * (cells[1] + 1) : 0;
  GlobalIndex cell_tag = 0;
  GlobalIndex side_tag = cell_count;
  for_each_position(layers, [&](const Counts& at) {
    const Index low = at[0] + row * at[1] + plane * at[2];
    const Index high = low + plane;
    const Corners corners{low, low + 1, low + 1 + row, low + row, high, high + 1, high + 1 + row, high + row};
    mesh.groups[0].members[shape].push_back(add_element(mesh, shape, corners.data(), ++cell_tag));
    for (int wall = 0; wall < count_of(wall_sides); ++wall) {
      const int axis = wall / 2;
      if (at[axis] != (wall % 2 == 0 ? 0 : layers[axis] - 1)) continue;
      const Side& side = sides_of(shape)[wall_sides[wall]];
      Corners nodes{};
      for (int k = 0; k < corner_count(side.shape); ++k) nodes[k] = corners[side.corners[k]];
      mesh.groups[1 + wall].members[side.shape].push_back(add_element(mesh, side.shape, nodes.data(), ++side_tag));
    }
  });
  return mesh;
}

}  // namespace sprue
