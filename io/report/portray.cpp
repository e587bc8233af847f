#include "io/report/portray.hpp"

#include "io/output/piece.hpp"
#include "io/report/creases.hpp"

namespace sprue::report {
namespace {

// A ghost has no row.
Index row_of(const Part& part, Element cell) {
  if (cell.index >= part.owned_cells[cell.shape]) return none;
  Index before = 0;
  for (const Shape shape : all_shapes)
    if (shape < cell.shape && dimension_of(shape) == part.dimension) before += part.owned_cells[shape];
  return before + cell.index;
}

void add_polygon(const Index* corners, int count, Index row, Elements& triangles) {
  for (int k = 2; k < count; ++k) triangles.add(std::array{corners[0], corners[k - 1], corners[k]}.data(), 3, row);
}

Picture picture_of(const Part& part, const Elements& triangles) {
  const HostMesh& mesh = part.mesh;
  Picture picture;
  picture.points.resize(mesh.node_count());
  for (Index node = 0; node < mesh.node_count(); ++node)
    picture.points[node] = {mesh.points[node], mesh.node_tags[node], node};
  for (const Shape shape : part.cell_shapes())
    for (Index ghost = part.owned_cells[shape]; ghost < mesh.blocks[shape].size(); ++ghost)
      for (int k = 0; k < corner_count(shape); ++k) picture.points[mesh.corners(shape, ghost)[k]].is_shared = true;
  picture.lines = creases_of(triangles, mesh.points);
  triangles.for_each([&](const Index* corners, int count, Index row) {
    if (row != none) picture.faces.add(corners, count, row);
  });
  return picture;
}

}  // namespace

Picture portray_faces(const Part& part, const std::vector<CellSide>& faces) {
  Elements triangles;
  for (const CellSide face : faces)
    add_polygon(nodes_of(part.mesh, face).data(), corner_count(face.side_shape()), row_of(part, face.cell()),
                triangles);
  return picture_of(part, triangles);
}

Picture portray_solid(const Part& part, const std::vector<CellSide>& outer) {
  Picture picture = portray_faces(part, outer);
  io::for_each_owned_cell(part, [&](Shape shape, const Index* corners) {
    picture.bodies.add(corners, corner_count(shape), picture.bodies.size());
  });
  return picture;
}

Picture portray_shell(const Part& part) {
  Elements triangles;
  for (const Shape shape : part.cell_shapes())
    for (Index cell = 0; cell < part.mesh.blocks[shape].size(); ++cell)
      add_polygon(part.mesh.corners(shape, cell), corner_count(shape), row_of(part, {shape, cell}), triangles);
  return picture_of(part, triangles);
}

}  // namespace sprue::report
