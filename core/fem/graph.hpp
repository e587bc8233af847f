#pragma once

#include <vector>

#include "core/domain/domain.hpp"

namespace sprue::fem {

/// The cells of one block at each owned node, ascending. A node gathers from them, so its sums need no atomics and
/// have one order on every backend.
struct CellsAtNodes {
  In<Offset> starts;
  In<Index> cells;
};

/// For each owned node, the nodes that share a cell with it, itself included and ascending.
struct NodeGraph {
  In<Offset> starts;
  Out<Index> neighbours;
  std::vector<CellsAtNodes> blocks;  ///< in the order of the Domain's
};

NodeGraph make_node_graph(const Domain& domain);

}  // namespace sprue::fem
