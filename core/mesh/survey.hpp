#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/mesh/bounds.hpp"
#include "core/mesh/sides.hpp"

namespace sprue {

/// Cells that hang together by their sides.
struct Piece {
  Index cell_count = 0;
  Bounds bounds;
};

/// Something wrong with a mesh, in the words of an InputError.
struct Fault {
  std::string cause;
  std::string fix;
};

/// How a mesh's cells fit together.
struct Survey {
  std::vector<Piece> pieces;       ///< the largest first
  std::vector<CellSide> boundary;  ///< a solid's outer faces, or a shell's free edges
  /// Why no answer on this mesh could be trusted: tangled, folded or zero-size cells, or pieces that touch unmerged.
  std::optional<Fault> fault;
  /// A piece touches itself. That is a seam left open, or a slit that was meant.
  std::optional<Fault> slit;
};

/// For a tidy shell or solid.
Survey survey(const HostMesh& mesh);

}  // namespace sprue
