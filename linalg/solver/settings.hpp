#pragma once

#include <cstdint>

#include "core/input/entry.hpp"

namespace sprue::linalg {

/// A deck's `solver.linear`.
struct Settings {
  enum class Preconditioner : std::uint8_t { amg, jacobi, chebyshev, none };

  Preconditioner preconditioner = Preconditioner::amg;
  double tolerance = 1e-8;
  /// Multigrid needs a few dozen at most. The others need more the finer the mesh is.
  int max_iterations = 100000;
};

Key settings_key();
Settings read_settings(const Entry& linear);

}  // namespace sprue::linalg
