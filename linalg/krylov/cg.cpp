#include "linalg/krylov/cg.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace sprue::linalg {
namespace {

// Moves x along the direction and updates the residual. Returns this rank's sum of its squares.
double advance(double length, const In<double>& direction, const In<double>& a_direction, const Out<double>& x,
               const Out<double>& r) {
  double squares = 0;
  Kokkos::parallel_reduce(
      "sprue::cg::advance", Range(0, size_of(r)),
      KOKKOS_LAMBDA(Index i, double& sum) {
        x(i) += length * direction(i);
        const double left = r(i) - length * a_direction(i);
        r(i) = left;
        sum += left * left;
      },
      squares);
  return squares;
}

}  // namespace

Outcome ConjugateGradients::solve(const Matrix& a, Preconditioner& preconditioner, const In<double>& b,
                                  const Out<double>& x, const Goal& goal) {
  const Communicator& comm = a.layout.comm();
  const Out<double> r = residual_.take(a.unknowns());
  const Out<double> direction = direction_.take(a.unknowns_with_ghosts());
  const Out<double> work = work_.take(a.unknowns_with_ghosts());
  const Out<double> owned_work = head(work, a.unknowns());

  a.residual(b, x, r);
  Outcome outcome{false, 0, std::sqrt(comm.sum(local_dot(r, r)))};
  const double target = std::max(goal.residual, goal.reduction * outcome.residual);
  double last_projection = 0;
  while (outcome.residual > target && outcome.iterations < goal.max_iterations) {
    preconditioner.apply(r, work);
    const double projection = comm.sum(local_dot(r, work));
    combine(1, owned_work, outcome.iterations == 0 ? 0 : projection / last_projection, direction);
    last_projection = projection;

    a.apply(direction, work);
    const double curvature = comm.sum(local_dot(owned_work, direction));
    if (!(projection > 0 && curvature > 0))
      return {false, outcome.iterations, std::numeric_limits<double>::quiet_NaN()};
    outcome.residual = std::sqrt(comm.sum(advance(projection / curvature, direction, work, x, r)));
    ++outcome.iterations;
  }
  outcome.converged = std::isfinite(outcome.residual) && outcome.residual <= target;
  return outcome;
}

}  // namespace sprue::linalg
