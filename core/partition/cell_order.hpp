#pragma once

#include <vector>

#include "core/mesh/elements.hpp"
#include "core/partition/part.hpp"

namespace sprue {

/// A Part's cells in one list: the owned ones, block after block, and then the ghosts.
struct CellOrder {
  std::vector<Element> cells;
  Index owned = 0;
  /// Where the ranks' owned cells are numbered through, one rank after the other. They ascend.
  std::vector<GlobalIndex> ghost_numbers;
};

/// Collective.
CellOrder order_cells(const Part& part, const Communicator& comm);

}  // namespace sprue
