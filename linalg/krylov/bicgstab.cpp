#include "linalg/krylov/bicgstab.hpp"

namespace sprue::linalg {
namespace {

// Two vectors count as orthogonal below this cosine.
constexpr double least_cosine = 1e-14;

// The places in the Basis. Those that are multiplied with another in one reduction come first.
enum Vector : int { residual, image, shadow, direction, a_direction, preconditioned };

}  // namespace

// The recurrence's residual drifts from the true one, and it can break down by chance. Both are mended by starting
// again from the true residual. Only a start that gets nowhere is a breakdown.
Outcome BiCgStab::solve(const Operator& a, const In<double>& b, const Out<double>& x, const Goal& goal) {
  vectors_.set_length(a.unknowns_with_ghosts());
  const Out<double> r = head(vectors_[residual], a.unknowns());
  Outcome outcome{false, 0, a.residual(b, x, r)};
  const Pursuit pursuit(goal, outcome.residual);
  while (pursuit.goes_on(outcome)) {
    const Outcome before = run(a, pursuit, x, outcome);
    if (outcome.iterations == before.iterations) return Outcome::breakdown(outcome.iterations);
    const Outcome claimed = outcome;
    outcome.residual = a.residual(b, x, r);
    // The true residual is then what rounding leaves, and the other methods end there too.
    if (claimed.residual <= pursuit.target() && outcome.residual > before.residual / 2 && before.iterations > 0 &&
        outcome.residual < 2 * before.residual)
      return pursuit.verdict(claimed);
  }
  return pursuit.verdict(outcome);
}

Outcome BiCgStab::run(const Operator& a, const Pursuit& pursuit, const Out<double>& x, Outcome& outcome) {
  const Communicator& comm = a.layout.comm();
  const auto owned = [&](Vector which) { return head(vectors_[which], a.unknowns()); };
  const Out<double> r = owned(residual);
  const Out<double> t = owned(image);
  const Out<double> p = owned(direction);
  const Out<double> v = owned(a_direction);
  const Out<double> z = head(vectors_[preconditioned], a.unknowns_with_ghosts());
  Outcome start = outcome;
  const double& shadow_length = start.residual;
  copy(r, owned(shadow));
  copy(r, p);
  for (double rho = shadow_length * shadow_length; pursuit.goes_on(outcome);) {
    if (a.waypoint) a.waypoint({{&outcome, &start}, {&rho}, {x, r, p, owned(shadow)}});
    a.precondition(p, z);
    a.apply(z, v);
    const double alpha = rho / comm.sum(local_dot(v, vectors_[shadow]));
    if (!std::isfinite(alpha)) break;
    combine(alpha, owned(preconditioned), 1, x);
    combine(-alpha, v, 1, r);
    ++outcome.iterations;
    outcome.residual = a.length_of(r);
    if (outcome.residual <= pursuit.target()) break;

    a.precondition(r, z);
    a.apply(z, t);
    const std::vector<double> with_t = vectors_.dots(comm, t, image + 1);
    const double omega = with_t[residual] / with_t[image];
    if (!std::isfinite(omega) || omega == 0) break;
    combine(omega, owned(preconditioned), 1, x);
    combine(-omega, t, 1, r);

    const std::vector<double> with_r = vectors_.dots(comm, r, shadow + 1);
    outcome.residual = std::sqrt(with_r[residual]);
    if (!(std::abs(with_r[shadow]) > least_cosine * shadow_length * outcome.residual)) break;
    const double beta = with_r[shadow] / rho * alpha / omega;
    rho = with_r[shadow];
    combine(-omega, v, 1, p);
    combine(1, r, beta, p);
  }
  return start;
}

}  // namespace sprue::linalg
