#pragma once

#include "linalg/sparse/arranged.hpp"

namespace sprue::linalg {

/// The rows that are taken together: by a warp, or by one core's independent sums.
inline constexpr int slice_height = runs_on_gpu ? 32 : 8;

/// From this mean length on, a GPU's thread no longer reads a row of CSR well by itself.
inline constexpr Offset shortest_long_row = 12;

/// A core asks for the entries this far ahead. By itself it would keep too few reads under way to fill its bandwidth.
inline constexpr Offset look_ahead = 256;

/// A hint stands for so many entries of the operand, from the one that it names. As doubles, they fill a cache line.
inline constexpr Index hinted_entries = 8;

/// Writes `Arranged::hints` for slices whose operand has so many entries.
void write_hints(const Arranged& slices, Index columns, const Out<Index>& hints);

}  // namespace sprue::linalg
