#pragma once

#include <cstdint>
#include <string>

#include "core/input/entry.hpp"

namespace sprue::linalg {

/// A deck's `solver.linear`.
struct Settings {
  enum class Preconditioner : std::uint8_t { amg, jacobi, chebyshev, none };
  /// Conjugate gradients need a symmetric matrix, and give way to GMRES on any other.
  enum class Method : std::uint8_t { cg, gmres };

  Preconditioner preconditioner = Preconditioner::amg;
  double tolerance = 1e-8;
  /// Multigrid needs a few dozen at most. The others need more the finer the mesh is.
  int max_iterations = 100000;
  Method method = Method::cg;
};

/// `loosest` is the largest tolerance that the physics can live with.
Key settings_key(double loosest = 1e-2);
/// `defaults`, with whatever the deck gives in their place.
Settings read_settings(const Entry& linear, const Settings& defaults = {});

}  // namespace sprue::linalg
