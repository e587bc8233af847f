// Every method, against what theory says of its iterations.

#include "core/base/meter.hpp"
#include "linalg/amg/coarsening.hpp"
#include "linalg/amg/merging.hpp"
#include "linalg/relax/colouring.hpp"
#include "linalg/solver/several.hpp"
#include "tests/linalg/grid.hpp"
#include "tests/support/support.hpp"

namespace sprue::test {
namespace {

using linalg::Settings;
using Kind = Settings::Preconditioner;
using Method = Settings::Method;

double wavy(GlobalIndex point) { return 1 + std::sin(0.3 * point); }

In<double> load_for(const Grid& grid, const std::function<double(GlobalIndex)>& answer) {
  const Out<double> b("sprue::test::b", grid.layout.owned());
  grid.matrix().apply(grid.field(answer), b);
  return b;
}

double worst_error(const Grid& grid, const In<double>& x, const std::function<double(GlobalIndex)>& answer) {
  const std::vector<double> found = to_host(x);
  double worst = 0;
  for (Index k = 0; k < grid.layout.owned(); ++k)
    worst = std::max(worst, std::abs(found[k] - answer(grid.layout.first() + k)));
  return world().max(worst);
}

linalg::Outcome solve_wavy(const Grid& grid, const Settings& settings) {
  linalg::Solver solver(settings);
  solver.set_matrix(grid.matrix());
  const Out<double> x("sprue::test::x", grid.layout.size());
  const linalg::Outcome outcome = solver.solve(load_for(grid, wavy), x);
  if (outcome.converged) {
    EXPECT_LT(worst_error(grid, x, wavy), 1e3 * settings.tolerance);
  }
  return outcome;
}

TEST(Methods, EachKrylovMethodConvergesWithEachPreconditionerInEachFormat) {
  const Grid grid(13, [](GlobalIndex a, GlobalIndex b) { return 1.0 + (a * b) % 3; });
  for (const Method method : {Method::cg, Method::gmres, Method::bicgstab})
    for (const Kind kind : {Kind::amg, Kind::jacobi, Kind::gauss_seidel, Kind::chebyshev, Kind::none})
      for (const auto format : {linalg::Format::csr, linalg::Format::bsr, linalg::Format::sell})
        EXPECT_TRUE(solve_wavy(grid, {kind, 1e-9, 1000, method, format}).converged)
            << name_of(method) << " " << name_of(kind) << " " << name_of(format);
}

// For a slowly fading error, Gauss-Seidel's rate is twice Jacobi's, and SOR's is w / (2 - w) times that.
TEST(Methods, TheStationaryOnesHaveTheirTextbookRates) {
  const Grid grid(8, uniform);
  const auto iterations = [&](Method method, std::optional<double> relaxation) {
    const linalg::Outcome outcome = solve_wavy(grid, {{}, 1e-7, 5000, method, {}, relaxation});
    EXPECT_TRUE(outcome.converged);
    return static_cast<double>(outcome.iterations);
  };
  const double gauss_seidel = iterations(Method::gauss_seidel, {});
  EXPECT_NEAR(iterations(Method::jacobi, {}) / gauss_seidel, 2, 0.2);
  EXPECT_NEAR(gauss_seidel / iterations(Method::sor, 1.5), 3, 0.45);
}

TEST(Methods, NonePassesOffANaNOrADivergenceAsAnAnswer) {
  const Grid poisoned(12, [](GlobalIndex a, GlobalIndex /*b*/) { return a == 70 ? std::nan("") : 1; });
  for (const Method method :
       {Method::cg, Method::gmres, Method::bicgstab, Method::jacobi, Method::gauss_seidel, Method::sor}) {
    const linalg::Outcome outcome = solve_wavy(poisoned, {Kind::jacobi, 1e-8, 1000, method});
    EXPECT_FALSE(outcome.converged || std::isfinite(outcome.residual)) << name_of(method);
  }
  // On a grid, Jacobi's method bears no relaxation above 1.
  const linalg::Outcome diverged = solve_wavy(Grid(12, uniform), {{}, 1e-8, 1000, Method::jacobi, {}, 1.9});
  EXPECT_TRUE(std::isinf(diverged.residual));
  EXPECT_LT(diverged.iterations, 100);
}

TEST(ConjugateGradients, KnowTheTrueResidualFromOneReductionAnIteration) {
  const Grid grid(40, [](GlobalIndex a, GlobalIndex /*b*/) { return a % 40 < 20 ? 1 : 1e4; });
  const In<double> b = load_for(grid, wavy);
  const auto multigrid = linalg::Preconditioners().make({});
  multigrid->set_up(grid.matrix());
  const Out<double> x("sprue::test::x", grid.layout.size());
  const linalg::Operator a{grid.layout, 1,
                           [&](const Out<double>& p, const Out<double>& q) { grid.matrix().apply(p, q); },
                           [&](const In<double>& r, const Out<double>& z) { multigrid->apply(r, z); }};
  const std::int64_t before = meter().sums;
  const linalg::Outcome outcome = linalg::ConjugateGradients().solve(a, b, x, {0, 1e-9, 99});
  EXPECT_EQ(meter().sums - before, 1 + outcome.iterations);
  const Out<double> r("sprue::test::r", b.size());
  grid.matrix().residual(b, x, r);
  EXPECT_NEAR(outcome.residual / std::sqrt(grid.layout.comm().sum(local_dot(r, r))), 1, 0.01);
  EXPECT_LT(worst_error(grid, x, wavy), 1e-3);
}

TEST(SeveralLoads, AreEachSolvedToTheToleranceHoweverTheirSizesDiffer) {
  const Grid grid(30, uniform);
  const std::vector<double> sizes{1e-12, 0, 1e9, 3};
  const auto answer = [&](int k) { return [&, k](GlobalIndex point) { return sizes[k] * wavy((k + 1) * point); }; };
  std::vector<In<double>> loads(sizes.size());
  for (int k = 0; k < count_of(sizes); ++k) loads[k] = load_for(grid, answer(k));
  const linalg::Solutions found = linalg::solve_for_each(grid.matrix(), loads, {{}, 1e-10});
  EXPECT_TRUE(found.converged);
  EXPECT_LE(found.iterations, 2 * 20);
  for (int k = 0; k < count_of(sizes); ++k) EXPECT_LE(worst_error(grid, found.x[k], answer(k)), 1e-7 * sizes[k]) << k;
}

TEST(Colouring, KeepsNeighboursApartAcrossTheRanks) {
  const Grid grid(25, uniform);
  linalg::Colouring colouring;
  const std::vector<In<Index>> rows = colouring.colour(grid.matrix());
  EXPECT_LE(rows.size(), 5U);  // one more than the neighbours
  std::vector<Index> colours(grid.layout.size(), none);
  for (Index colour = 0; colour < count_of(rows); ++colour)
    for (const Index row : to_host(rows[colour])) EXPECT_EQ(std::exchange(colours[row], colour), none);
  const Out<Index> shared = to_device("sprue::test::colours", colours);
  grid.layout.update_ghosts(shared);
  colours = to_host(shared);
  EXPECT_THAT(colours, testing::Not(testing::Contains(none)));
  const std::vector<Offset> starts = to_host(grid.rows.starts);
  const std::vector<Index> columns = to_host(grid.rows.columns);
  for (Index row = 0; row < grid.layout.owned(); ++row)
    for (Offset k = starts[row]; k < starts[row + 1]; ++k)
      EXPECT_TRUE(columns[k] == row || colours[columns[k]] != colours[row]);
}

TEST(Merging, GivesThinlySpreadRowsToTheFirstRankOfEachRun) {
  EXPECT_EQ(linalg::merge_ranks({0, 5000, 5000, 9000}), (Firsts{0, 5000, 5000, 9000}));
  EXPECT_EQ(linalg::merge_ranks({0, 0, 30, 50, 50}), (Firsts{0, 50, 50, 50, 50}));
  Firsts many(11);
  for (int rank = 0; rank <= 10; ++rank) many[rank] = 30 * rank;
  EXPECT_EQ(linalg::merge_ranks(many), (Firsts{0, 150, 150, 150, 150, 150, 300, 300, 300, 300, 300}));
}

TEST(Merging, LeavesASmallCoarseLevelOnOneRank) {
  linalg::CoarsenedStore store;
  const Layout coarse = linalg::Coarsener().coarsen(Grid(20, uniform).matrix(), 0.08, store).matrix.layout;
  EXPECT_EQ(coarse.owned(), world().is_root() ? coarse.global_size() : 0);
}

}  // namespace
}  // namespace sprue::test
