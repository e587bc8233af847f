// The yardstick for a fill: the fastest published method extends one Cholesky factor as the part fills.

#include "apps/bench/benchmarks.hpp"

#ifdef SPRUE_HAS_CHOLMOD

#include <algorithm>

#include <cholmod.h>

namespace sprue::bench {
namespace {

// With the library's defaults. Copying the matrix is not timed.
Row factor_and_solve(const linalg::Matrix& a, const std::vector<double>& b) {
  const std::vector<Offset> starts = to_host(a.local.starts);
  const std::vector<Index> columns = to_host(a.local.columns);
  const std::vector<double> values = to_host(a.local.values);
  cholmod_common common;
  cholmod_start(&common);
  cholmod_sparse* upper = cholmod_allocate_sparse(a.rows(), a.rows(), columns.size(), 1, 1, 1, CHOLMOD_REAL, &common);
  int entries = 0;
  for (Index row = 0; row < a.rows(); ++row) {
    static_cast<int*>(upper->p)[row] = entries;
    for (Offset k = starts[row]; k < starts[row + 1] && columns[k] <= row; ++k, ++entries) {
      static_cast<int*>(upper->i)[entries] = columns[k];
      static_cast<double*>(upper->x)[entries] = values[k];
    }
  }
  static_cast<int*>(upper->p)[a.rows()] = entries;
  cholmod_dense* load = cholmod_allocate_dense(a.rows(), 1, a.rows(), CHOLMOD_REAL, &common);
  std::copy(b.begin(), b.end(), static_cast<double*>(load->x));

  Stopwatch watch;
  cholmod_factor* factor = cholmod_analyze(upper, &common);
  const double analysing = watch.lap();
  cholmod_factorize(upper, factor, &common);
  const double factoring = watch.lap();
  cholmod_dense* x = cholmod_solve(CHOLMOD_A, factor, load, &common);
  const double solving = watch.lap();

  const auto* found = static_cast<const double*>(x->x);
  const Out<double> given = to_device("sprue::bench::b", b);
  const Out<double> r("sprue::bench::r", b.size());
  a.residual(given, to_device("sprue::bench::x", std::vector<double>(found, found + a.rows())), r);
  Row row{{"rows", a.rows()},
          {"factor_entries", std::llround(common.lnz)},
          {"analyse_seconds", analysing},
          {"factor_seconds", factoring},
          {"solve_seconds", solving},
          {"seconds", analysing + factoring + solving},
          {"residual", std::sqrt(local_dot(r, r) / local_dot(given, given))}};
  cholmod_free_dense(&x, &common);
  cholmod_free_dense(&load, &common);
  cholmod_free_factor(&factor, &common);
  cholmod_free_sparse(&upper, &common);
  cholmod_finish(&common);
  return row;
}

}  // namespace

Table cholesky(Bench& bench) {
  if (bench.comm.size() > 1) return {};
  const linalg::Matrix& a = bench.subjects.panel(Size::usual).matrix;
  const std::vector<double> b = to_host(rough_vector(a));
  Row fastest = factor_and_solve(a, b);
  for (int round = 1; round < (bench.is_small ? 1 : 5); ++round)
    if (const Row again = factor_and_solve(a, b); again["seconds"] < fastest["seconds"]) fastest = again;
  return Table(1, fastest);
}

}  // namespace sprue::bench

#else

namespace sprue::bench {

Table cholesky(Bench& /*bench*/) { return {}; }

}  // namespace sprue::bench

#endif
