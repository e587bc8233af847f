#include "linalg/krylov/cg.hpp"

#include "core/base/meter.hpp"

namespace sprue::linalg {
namespace {

// The next residual's square is a difference, and cannot be told from 0 below this share of the last one's.
constexpr double least_foreseen = 1e-12;

// r is the residual, z = M r and w = A z; p is the direction and s = A p.
struct Vectors {
  Out<double> x, r, z, w, p, s;
};

// Of those, each with each as far as they are needed.
struct Products {
  double rr, rz, rw, rs, zw, zs, ww, ws;
};

Products find_products(const Communicator& comm, const Vectors& v) {
  meter().bytes += static_cast<double>(4 * sizeof(double) * v.r.size());
  const double* r = v.r.data();
  const double* z = v.z.data();
  const double* w = v.w.data();
  const double* s = v.s.data();
  double all[8] = {};
  Kokkos::parallel_reduce(
      "sprue::cg::find_products", Range(0, size_of(v.r)),
      KOKKOS_LAMBDA(Index i, double& rr, double& rz, double& rw, double& rs, double& zw, double& zs, double& ww,
                    double& ws) {
        const double ri = r[i], zi = z[i], wi = w[i], si = s[i];
        rr += ri * ri, rz += ri * zi, rw += ri * wi, rs += ri * si;
        zw += zi * wi, zs += zi * si, ww += wi * wi, ws += wi * si;
      },
      all[0], all[1], all[2], all[3], all[4], all[5], all[6], all[7]);
  comm.sum_each(all, count_of(all));
  return {all[0], all[1], all[2], all[3], all[4], all[5], all[6], all[7]};
}

// With a turn of 0, the old direction is not read.
void turn_and_advance(double turn, double length, const Vectors& v) {
  meter().bytes += static_cast<double>(10 * sizeof(double) * v.r.size());
  Kokkos::parallel_for(
      "sprue::cg::turn_and_advance", Range(0, size_of(v.r)), KOKKOS_LAMBDA(Index i) {
        const double p = turn == 0 ? v.z(i) : v.z(i) + turn * v.p(i);
        const double s = v.w(i) + turn * v.s(i);
        v.p(i) = p;
        v.s(i) = s;
        v.x(i) += length * p;
        v.r(i) -= length * s;
      });
}

}  // namespace

Outcome ConjugateGradients::solve(const Operator& a, const In<double>& b, const Out<double>& x, const Goal& goal) {
  const Out<double> r = residual_.take(a.unknowns());
  const Outcome start{false, 0, a.residual(b, x, r)};
  const Pursuit pursuit(goal, start.residual);
  return pursuit.verdict(pursuit.goes_on(start) ? iterate(a, pursuit, start, r, x) : start);
}

// Chronopoulos and Gear's form. It would learn that it has converged only after one more use of the preconditioner,
// which is a fifth of a short solve. So the length of the next residual is worked out from the same reduction.
Outcome ConjugateGradients::iterate(const Operator& a, const Pursuit& pursuit, Outcome outcome, const Out<double>& r,
                                    const Out<double>& x) {
  const Vectors v{x,
                  r,
                  work_.take(a.unknowns_with_ghosts()),
                  a_work_.take(a.unknowns()),
                  direction_.take(a.unknowns()),
                  a_direction_.take(a.unknowns())};
  set_all(v.s, 0);
  double last_rz = 0;
  double ps = 0;
  double ss = 0;
  for (; pursuit.goes_on(outcome); ++outcome.iterations) {
    if (a.waypoint) a.waypoint({{&outcome}, {&last_rz, &ps, &ss}, {x, r, v.p, v.s}});
    a.precondition(r, v.z);
    a.apply(v.z, v.w);
    const Products of = find_products(a.layout.comm(), v);
    if (std::sqrt(of.rr) <= pursuit.target()) return {true, outcome.iterations, std::sqrt(of.rr)};

    const double turn = outcome.iterations == 0 ? 0 : of.rz / last_rz;
    last_rz = of.rz;
    ps = of.zw + turn * (2 * of.zs + turn * ps);
    ss = of.ww + turn * (2 * of.ws + turn * ss);
    if (!(of.rz > 0 && ps > 0)) return Outcome::breakdown(outcome.iterations);
    const double length = of.rz / ps;
    turn_and_advance(turn, length, v);
    const double foreseen = of.rr - length * (2 * (of.rw + turn * of.rs) - length * ss);
    outcome.residual = std::sqrt(std::max(foreseen, least_foreseen * of.rr));
  }
  return outcome;
}

}  // namespace sprue::linalg
