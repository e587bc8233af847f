#pragma once

// How far it is from a wall to the one opposite.

#include <optional>

#include "core/geometry/measures.hpp"

namespace sprue {

/// Measured along the normal of a side, from its centre.
struct Gap {
  CellSide wall;
  Vec3 middle;
  double width = 0;  ///< m
  double cells = 0;  ///< each counts with the share of its own depth that is crossed
};

/// The gaps at a solid's outer faces or a shell's free edges and, `by_region`, at the borders of its groups. A wall
/// that faces no other, as in a corner, has none. Of a large mesh's walls, an even sample is taken.
std::vector<Gap> find_gaps(const HostMesh& mesh, bool by_region);

std::optional<Gap> gap_of_fewest_cells(const HostMesh& mesh, bool by_region);

}  // namespace sprue
