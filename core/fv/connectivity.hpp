#pragma once

// Which cells meet at which faces, worked out on the host. Not for use outside this folder.

#include <vector>

#include "core/mesh/labels.hpp"
#include "core/partition/cell_order.hpp"

namespace sprue::fv {

struct Joint {
  Index first = none;
  Index second = none;
  CellSide side;       ///< of the first
  Index label = none;  ///< of a contact or a boundary
};

/// Cells are places in a CellOrder. The faces are those of the owned cells, in the order that `Grid` describes.
struct Connectivity {
  std::vector<Index> regions;  ///< a label for each cell
  std::vector<Joint> faces;
  Index smooth_faces = 0;
  Index inner_faces = 0;

  /// The faces of each owned cell, ascending, as `Grid` has them.
  std::vector<Offset> link_starts;
  std::vector<Index> links;

  /// The cells from which each owned cell takes its gradient.
  std::vector<Offset> stencil_starts;
  std::vector<Index> stencil;
};

Connectivity connect(const Part& part, const CellOrder& order, const LabelledGroups& groups);

}  // namespace sprue::fv
