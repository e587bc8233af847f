#include "linalg/krylov/cg.hpp"

#include "core/base/meter.hpp"
#include "linalg/krylov/cg_recurrence.hpp"

namespace sprue::linalg {
namespace {

// As CgRecurrence names them.
struct Vectors {
  Out<double> x, r, z, w, p, s;
};

using Products = CgRecurrence::Products;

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

Outcome ConjugateGradients::iterate(const Operator& a, const Pursuit& pursuit, Outcome outcome, const Out<double>& r,
                                    const Out<double>& x) {
  const Vectors v{x,
                  r,
                  work_.take(a.unknowns_with_ghosts()),
                  a_work_.take(a.unknowns()),
                  direction_.take(a.unknowns()),
                  a_direction_.take(a.unknowns())};
  set_all(v.s, 0);
  CgRecurrence numbers;
  for (; pursuit.goes_on(outcome); ++outcome.iterations) {
    if (a.waypoint) a.waypoint({{&outcome}, {&numbers.last_rz, &numbers.ps, &numbers.ss}, {x, r, v.p, v.s}});
    a.precondition(r, v.z);
    a.apply(v.z, v.w);
    const Products of = find_products(a.layout.comm(), v);
    if (std::sqrt(of.rr) <= pursuit.target()) return {true, outcome.iterations, std::sqrt(of.rr)};

    const std::optional<CgRecurrence::Step> step = numbers.next(of, outcome.iterations == 0);
    if (!step) return Outcome::breakdown(outcome.iterations);
    turn_and_advance(step->turn, step->length, v);
    outcome.residual = step->residual;
  }
  return outcome;
}

}  // namespace sprue::linalg
