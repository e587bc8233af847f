#pragma once

#include <vector>

#include "core/partition/part.hpp"

namespace sprue::io {

/// Calls `visit(shape, corners)` in the order of a CellField.
template <class Visit>
void for_each_owned_cell(const Part& part, const Visit& visit) {
  for (const Shape shape : part.cell_shapes())
    for (Index cell = 0; cell < part.owned_cells[shape]; ++cell) visit(shape, part.mesh.corners(shape, cell));
}

/// What of a part goes into its file: the cells that it owns, and the nodes that they use.
struct Piece {
  explicit Piece(const Part& part) : point_of_node(part.mesh.node_count(), none), cell_count(part.owned_cell_count()) {
    for_each_owned_cell(part, [&](Shape shape, const Index* corners) {
      for (int k = 0; k < corner_count(shape); ++k) point_of_node[corners[k]] = 0;
      connection_count += corner_count(shape);
    });
    for (Index& point : point_of_node)
      if (point != none) point = point_count++;
  }

  std::vector<Index> point_of_node;  ///< `none` for a node that no owned cell uses
  Index point_count = 0;
  Index cell_count = 0;
  Offset connection_count = 0;
};

}  // namespace sprue::io
