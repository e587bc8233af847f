#pragma once

// How well each cell is shaped, taken by itself.

#include <cstdint>
#include <vector>

#include "core/mesh/elements.hpp"

namespace sprue {

enum class Condition : std::uint8_t {
  sound,
  inside_out,  ///< the mirror image of a sound solid
  zero_size,
  pinched,  ///< it has a size, but one of its edges has no length
  tangled,  ///< some corners are inside out, and others are not
};

struct Assessment {
  Element cell;
  Condition condition = Condition::sound;
  /// The scaled Jacobian at its worst corner: 1 for the regular shape, 0 for a flat corner, below 0 for an inverted
  /// one.
  double quality = 0;
};

/// For an element of two or three dimensions. A shell's has no inside, so the order of its corners does not matter.
Assessment assess(const HostMesh& mesh, Element cell);

/// At most `count` cells, the worst first.
std::vector<Assessment> worst_cells(const HostMesh& mesh, Index count);

}  // namespace sprue
