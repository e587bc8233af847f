#pragma once

#include "linalg/sparse/matrix.hpp"

namespace sprue::linalg {

struct Outcome {
  bool converged = false;
  int iterations = 0;
  double residual = 0;  ///< its 2-norm; not a number if the method broke down
};

/// When an iteration ends: the residual's 2-norm is at most `residual` or `reduction` times its first, or it gives up.
struct Goal {
  double residual = 0;
  double reduction = 0;
  int max_iterations = 0;
};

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
