#pragma once

#include <vector>

#include "core/base/communicator.hpp"
#include "core/mesh/host_mesh.hpp"

namespace sprue {

/// One rank's share of a mesh: the cells that it owns, and as ghosts every cell that touches one of those or a node
/// that it owns. So a rank can assemble its own rows whole. It may be empty.
///
/// Owned nodes come first and lie in an order that keeps neighbours close; ghosts follow, sorted by their owner.
/// In each block of cells the owned ones come first too. Every rank has every group, with the members that it holds.
struct Part {
  HostMesh mesh;  ///< a node's tag is its global number here, and a cell's tag is that of the file's cell it came from
  int dimension = 0;  ///< of the whole mesh
  Index owned_nodes = 0;
  PerShape<Index> owned_cells;
  std::vector<int> node_owners;  ///< a rank for each node

  std::vector<Shape> cell_shapes() const { return shapes_of_dimension(dimension); }
  Index owned_cell_count() const {
    Index count = 0;
    for (const Shape shape : cell_shapes()) count += owned_cells[shape];
    return count;
  }
};

}  // namespace sprue
