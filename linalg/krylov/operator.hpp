#pragma once

#include <cmath>
#include <functional>
#include <vector>

#include "core/halo/layout.hpp"
#include "linalg/krylov/goal.hpp"

namespace sprue::linalg {

/// All that an iteration needs to go on from where it stands.
struct Standing {
  std::vector<Outcome*> outcomes;
  std::vector<double*> numbers;
  std::vector<Out<double>> vectors;
};

/// Called before each iteration, or for GMRES before each cycle. It may save the standing, or put in a saved one.
using Waypoint = std::function<void(const Standing&)>;

/// A linear system that is known by what it does. Both functions are collective and set the owned entries of their
/// result. Operands of `apply` and results of `precondition` have room for the ghosts.
struct Operator {
  Layout layout;
  int width = 1;  ///< unknowns for each entry of the layout, side by side
  std::function<void(const Out<double>& x, const Out<double>& y)> apply;
  std::function<void(const In<double>& r, const Out<double>& z)> precondition;
  Waypoint waypoint = {};

  Offset unknowns() const { return static_cast<Offset>(layout.owned()) * width; }
  Offset unknowns_with_ghosts() const { return static_cast<Offset>(layout.size()) * width; }

  /// Collective. The 2-norm of an array that has no ghosts.
  double length_of(const In<double>& x) const { return std::sqrt(layout.comm().sum(local_dot(x, x))); }

  /// Collective. Sets r, which has no ghosts, to b - A x, and returns its length.
  double residual(const In<double>& b, const Out<double>& x, const Out<double>& r) const {
    apply(x, r);
    combine(1, head(b, unknowns()), -1, r);
    return length_of(r);
  }
};

}  // namespace sprue::linalg
