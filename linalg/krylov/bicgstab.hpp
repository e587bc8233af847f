#pragma once

#include "linalg/krylov/basis.hpp"
#include "linalg/krylov/goal.hpp"
#include "linalg/krylov/operator.hpp"

namespace sprue::linalg {

/// Van der Vorst's BiCGStab, preconditioned from the right. The matrix may be any. An iteration has two products, and
/// it keeps six vectors however many it takes.
class BiCgStab {
 public:
  /// Collective. Improves x, which has room for the ghosts.
  Outcome solve(const Operator& a, const In<double>& b, const Out<double>& x, const Goal& goal);

 private:
  /// Returns the outcome that it started from.
  Outcome run(const Operator& a, const Pursuit& pursuit, const Out<double>& x, Outcome& outcome);

  Basis vectors_{"sprue::bicgstab::vectors"};
};

}  // namespace sprue::linalg
