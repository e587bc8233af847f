#pragma once

#include "linalg/krylov/goal.hpp"
#include "linalg/sparse/matrix.hpp"

namespace sprue::linalg {

/// Preconditioned conjugate gradients, for symmetric positive definite matrices.
class ConjugateGradients {
 public:
  /// Collective. Improves x, which has room for the ghosts.
  Outcome solve(const Matrix& a, Preconditioner& preconditioner, const In<double>& b, const Out<double>& x,
                const Goal& goal);

 private:
  Scratch<double> residual_{"sprue::cg::residual"};
  Scratch<double> direction_{"sprue::cg::direction"};
  Scratch<double> work_{"sprue::cg::work"};
};

}  // namespace sprue::linalg
