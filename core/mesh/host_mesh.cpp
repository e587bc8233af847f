#include "core/mesh/host_mesh.hpp"

#include "core/mesh/elements.hpp"

namespace sprue {

int HostMesh::dimension() const {
  int highest = 0;
  for (const Shape shape : all_shapes)
    if (blocks[shape].size() > 0) highest = dimension_of(shape);
  return highest;
}

std::vector<Shape> HostMesh::cell_shapes() const { return shapes_of_dimension(dimension()); }

Index HostMesh::cell_count() const {
  Index count = 0;
  for (const Shape shape : cell_shapes()) count += blocks[shape].size();
  return count;
}

Vec3 HostMesh::centre(Shape shape, Index element) const {
  const Index* nodes = corners(shape, element);
  Vec3 sum;
  for (int k = 0; k < corner_count(shape); ++k) sum += points[nodes[k]];
  return sum / corner_count(shape);
}

std::vector<Shape> shapes_of_dimension(int dimension) {
  std::vector<Shape> shapes;
  for (const Shape shape : all_shapes)
    if (dimension_of(shape) == dimension) shapes.push_back(shape);
  return shapes;
}

std::vector<Index> nodes_of(const HostMesh& mesh, const Group& group) {
  std::vector<Index> nodes;
  for (const Shape shape : all_shapes)
    for (const Index element : group.members[shape])
      nodes.insert(nodes.end(), mesh.corners(shape, element), mesh.corners(shape, element) + corner_count(shape));
  sort_unique(nodes);
  nodes.shrink_to_fit();
  return nodes;
}

}  // namespace sprue
