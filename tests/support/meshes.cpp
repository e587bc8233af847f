#include "tests/support/meshes.hpp"

#include <numeric>
#include <random>

#include "core/mesh/box.hpp"
#include "core/mesh/topology.hpp"

namespace sprue::test {
namespace {

constexpr int centre = 8;

// The corners of the pieces of a quadrilateral or a hexahedron, one piece after the other.
std::vector<int> pieces_of(Shape shape) {
  if (shape == Shape::triangle) return {0, 1, 2, 0, 2, 3};
  if (shape == Shape::prism) return {0, 1, 2, 4, 5, 6, 0, 2, 3, 4, 6, 7};
  if (shape == Shape::tetrahedron) return {0, 1, 2, 6, 0, 2, 3, 6, 0, 3, 7, 6, 0, 7, 4, 6, 0, 4, 5, 6, 0, 5, 1, 6};
  return {0, 1, 2, 3, centre, 7, 6, 5, 4, centre, 4, 5, 1, 0, centre,
          5, 6, 2, 1, centre, 6, 7, 3, 2, centre, 7, 4, 0, 3, centre};
}

void add_element(HostMesh& mesh, Group& group, Shape shape, const std::vector<Index>& nodes) {
  Block& block = mesh.blocks[shape];
  group.members[shape].push_back(block.size());
  block.nodes.insert(block.nodes.end(), nodes.begin(), nodes.end());
  block.tags.push_back(block.size() + 1);
}

}  // namespace

HostMesh box_of(Shape shape, const Vec3& size, std::array<Index, 3> cells) {
  const Shape whole = dimension_of(shape) == 2 ? Shape::quadrilateral : Shape::hexahedron;
  if (whole == Shape::quadrilateral) cells[2] = 0;
  const HostMesh box = make_box(size, cells);
  HostMesh mesh = box;
  if (shape == whole) return mesh;

  mesh.blocks[Shape::quadrilateral] = mesh.blocks[Shape::hexahedron] = {};
  mesh.groups.front().members = {};
  const std::vector<int> pieces = pieces_of(shape);
  for (Index cell = 0; cell < box.blocks[whole].size(); ++cell) {
    if (shape == Shape::pyramid) {
      mesh.points.push_back(box.centre(whole, cell));
      mesh.node_tags.push_back(mesh.node_count());
    }
    std::vector<Index> nodes;
    for (const int corner : pieces) {
      nodes.push_back(corner == centre ? mesh.node_count() - 1 : box.corners(whole, cell)[corner]);
      if (count_of(nodes) < corner_count(shape)) continue;
      add_element(mesh, mesh.groups.front(), shape, nodes);
      nodes.clear();
    }
  }
  for (std::size_t wall = 1; whole == Shape::hexahedron && wall < box.groups.size(); ++wall) {
    mesh.groups[wall].members = {};
    for (const Index node : nodes_of(box, box.groups[wall])) add_element(mesh, mesh.groups[wall], Shape::point, {node});
  }
  return mesh;
}

HostMesh mapped(HostMesh mesh, const std::function<Vec3(const Vec3&)>& map) {
  for (Vec3& point : mesh.points) point = map(point);
  return mesh;
}

HostMesh shaken(HostMesh box, double reach, unsigned seed) {
  Vec3 size;
  for (const Vec3& point : box.points)
    for (int axis = 0; axis < 3; ++axis) size[axis] = std::max(size[axis], point[axis]);
  std::mt19937 random(seed);
  for (Vec3& point : box.points)
    for (int axis = 0; axis < 3; ++axis) {
      const double shift = reach * (2 * static_cast<double>(random()) / std::mt19937::max() - 1);
      if (point[axis] > 0 && point[axis] < size[axis]) point[axis] += shift;
    }
  return box;
}

void add_cell_group(HostMesh& mesh, const std::string& name, const std::function<bool(const Vec3&)>& test) {
  Group group{{name}, {}};
  for (const Shape shape : mesh.cell_shapes())
    for (Index cell = 0; cell < mesh.blocks[shape].size(); ++cell)
      if (test(mesh.centre(shape, cell))) group.members[shape].push_back(cell);
  mesh.groups.push_back(group);
}

void add_node_group(HostMesh& mesh, const std::string& name, const std::function<bool(const Vec3&)>& test) {
  Group group{{name}, {}};
  for (Index node = 0; node < mesh.node_count(); ++node)
    if (test(mesh.points[node])) add_element(mesh, group, Shape::point, {node});
  mesh.groups.push_back(group);
}

double measure_of(const HostMesh& mesh, Shape shape, Index cell) {
  const auto point = [&](int corner) {
    return mesh.points[mesh.corners(shape, cell)[corner]] - mesh.centre(shape, cell);
  };
  double measure = 0;
  for (const Side& side : sides_of(shape)) {
    const Vec3 first = point(side.corners[0]);
    if (side.shape == Shape::line) measure += norm(cross(first, point(side.corners[1]))) / 2;
    for (int k = 2; k < corner_count(side.shape); ++k)
      measure += dot(first, cross(point(side.corners[k - 1]), point(side.corners[k]))) / 6;
  }
  return measure;
}

HostMesh side_by_side(HostMesh first, const HostMesh& second, const std::string& suffix) {
  for (Group group : second.groups) {
    group.names = {group.names.front() + suffix};
    for (const Shape shape : all_shapes)
      for (Index& member : group.members[shape]) member += first.blocks[shape].size();
    first.groups.push_back(group);
  }
  for (const Shape shape : all_shapes) {
    Block& block = first.blocks[shape];
    for (const Index node : second.blocks[shape].nodes) block.nodes.push_back(first.node_count() + node);
    block.tags.resize(block.nodes.size() / corner_count(shape));
    std::iota(block.tags.begin(), block.tags.end(), 1);
  }
  first.points.insert(first.points.end(), second.points.begin(), second.points.end());
  first.node_tags.resize(first.points.size());
  std::iota(first.node_tags.begin(), first.node_tags.end(), 1);
  return first;
}

}  // namespace sprue::test
