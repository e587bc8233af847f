#pragma once

// Small meshes, made by hand.

#include <vector>

#include "core/mesh/elements.hpp"

namespace sprue::test {

/// Elements of one shape, with the tags 1, 2, ...
inline HostMesh mesh_of(const std::vector<Vec3>& points, Shape shape, const std::vector<std::vector<Index>>& elements) {
  HostMesh mesh;
  mesh.source = "sample";
  mesh.points = points;
  for (Index node = 0; node < count_of(points); ++node) mesh.node_tags.push_back(node + 1);
  for (const std::vector<Index>& corners : elements)
    add_element(mesh, shape, corners.data(), mesh.blocks[shape].size() + 1);
  return mesh;
}

/// One cell whose edges all have length 1.
inline HostMesh regular(Shape shape) {
  const double height = std::sqrt(0.75);
  std::vector<Vec3> points{{0, 0, 0}, {1, 0, 0}, {0.5, height, 0}};
  if (shape == Shape::quadrilateral || shape == Shape::pyramid || shape == Shape::hexahedron)
    points = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
  if (shape == Shape::tetrahedron) points.push_back({0.5, height / 3, std::sqrt(2.0 / 3)});
  if (shape == Shape::pyramid) points.push_back({0.5, 0.5, std::sqrt(0.5)});
  for (Index k = 0; count_of(points) < corner_count(shape); ++k) points.push_back(points[k] + Vec3{0, 0, 1});
  return mesh_of(points, shape, {{0, 1, 2, 3, 4, 5, 6, 7}});
}

/// Adds the cells of `part`, shifted, as the group `name`. They share no node with those that are there.
inline void add_part(HostMesh& mesh, const HostMesh& part, const Vec3& shift, const std::string& name) {
  const Index first = mesh.node_count();
  for (const Vec3& point : part.points) {
    mesh.points.push_back(point + shift);
    mesh.node_tags.push_back(mesh.node_count());
  }
  Group group{{name}, {}};
  for_each_cell(part, [&](Element cell) {
    Corners corners{};
    for (int k = 0; k < corner_count(cell.shape); ++k) corners[k] = first + part.corners(cell.shape, cell.index)[k];
    group.members[cell.shape].push_back(
        add_element(mesh, cell.shape, corners.data(), mesh.blocks[cell.shape].size() + 1));
  });
  mesh.groups.push_back(group);
}

}  // namespace sprue::test
