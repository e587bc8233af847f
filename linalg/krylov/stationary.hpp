#pragma once

#include "linalg/krylov/goal.hpp"
#include "linalg/krylov/operator.hpp"

namespace sprue::linalg {

/// Adds the preconditioned residual to x, again and again. With their sweeps as the preconditioner, it is the method
/// of Jacobi, of Gauss and Seidel, or SOR.
class StationaryIteration {
 public:
  /// Collective. Improves x, which has room for the ghosts.
  Outcome solve(const Operator& a, const In<double>& b, const Out<double>& x, const Goal& goal) {
    const Out<double> r = residual_.take(a.unknowns());
    const Out<double> step = step_.take(a.unknowns_with_ghosts());
    Outcome outcome{false, 0, a.residual(b, x, r)};
    const Pursuit pursuit(goal, outcome.residual);
    for (; pursuit.goes_on(outcome); ++outcome.iterations) {
      if (a.waypoint) a.waypoint({{&outcome}, {}, {x, r}});
      a.precondition(r, step);
      combine(1, head(step, a.unknowns()), 1, x);
      outcome.residual = a.residual(b, x, r);
    }
    return pursuit.verdict(outcome);
  }

 private:
  Scratch<double> residual_{"sprue::stationary::residual"};
  Scratch<double> step_{"sprue::stationary::step"};
};

}  // namespace sprue::linalg
