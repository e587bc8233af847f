#pragma once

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

}  // namespace sprue::linalg
