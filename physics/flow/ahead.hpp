#pragma once

// A core would wait for memory at the first touch of each cell, since faces reach their second cells in no order that
// it could foresee. So loops ask for those some way ahead. On a GPU this is nothing.

#include "core/device/wide.hpp"
#include "physics/flow/scheme.hpp"

namespace sprue::flow {

/// For a loop that is at the face `f`, and reads these values and gradients of the cells.
template <class Value, class Gradient>
KOKKOS_FORCEINLINE_FUNCTION void ask_ahead(const fv::Grid& grid, Index f, const Value* values, const Gradient* slopes) {
  constexpr Index faces_ahead = 16;
  if (runs_on_gpu || f + 3 * faces_ahead >= grid.inner_faces) return;
  ask_for_all(&grid.faces(f + 3 * faces_ahead));
  const fv::Face& face = grid.faces(f + faces_ahead);
  ask_for(values + face.first);
  ask_for(values + face.second);
  ask_for_all(slopes + face.first);
  ask_for_all(slopes + face.second);
}

KOKKOS_FORCEINLINE_FUNCTION void ask_ahead(const Scheme& s, Index f) {
  ask_ahead(s.grid, f, s.cells.data(), s.slopes.data());
}

/// For a loop over the cells that is at the link `k`, and reads these values of the faces.
template <class Value>
KOKKOS_FORCEINLINE_FUNCTION void ask_ahead_of_link(const fv::Grid& grid, Offset k, const Value* values) {
  constexpr Offset links_ahead = 64;
  if (!runs_on_gpu && k + links_ahead < grid.links.size()) ask_for(values + grid.link(k + links_ahead).face);
}

}  // namespace sprue::flow
