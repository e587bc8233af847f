#pragma once

#include <vector>

#include "core/mesh/host_mesh.hpp"

namespace sprue {

/// What `tidy` did that a user may want to know.
struct Tidied {
  Index collapsed_cells = 0;
  Index turned_cells = 0;
  /// The groups that lost lines or faces, because those have a node that no cell uses.
  std::vector<Index> clipped_groups;
};

/// Turns a mesh as a file lists it into one that means the same and holds nothing else:
/// - an element that repeats nodes becomes the shape that it really is;
/// - elements with the same nodes become one, which is in the groups of them all;
/// - nodes that no cell uses are dropped, and so are lower elements that lose a node or are in no group;
/// - a solid cell that is listed inside out is turned.
///
/// What stays keeps its order. Faulty cells stay too, for `survey` to find.
Tidied tidy(HostMesh& mesh);

}  // namespace sprue
