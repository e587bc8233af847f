#include "linalg/solver/solver.hpp"

#include <map>
#include <set>

#include "linalg/amg/multigrid.hpp"
#include "tests/linalg/grid.hpp"
#include "tests/support/support.hpp"

namespace sprue::test {
namespace {

using Kind = linalg::Settings::Preconditioner;

double rough(GlobalIndex point) { return std::sin(1e-3 * point) + 0.1 * std::sin(1.0 * point * point); }

double global_dot(const Grid& grid, const In<double>& x, const In<double>& y) {
  return world().sum(local_dot(head(x, grid.layout.owned()), y));
}

struct Solved {
  linalg::Outcome outcome;
  double error;
};

// Solves for a load that was made from a known answer.
Solved solve_known(const Grid& grid, linalg::Solver& solver) {
  const Out<double> exact = grid.field(rough);
  const Out<double> b("sprue::test::b", grid.layout.owned());
  const Out<double> x("sprue::test::x", grid.layout.size());
  grid.matrix().apply(exact, b);
  solver.set_matrix(grid.matrix());
  const linalg::Outcome outcome = solver.solve(b, x);
  combine(-1, exact, 1, x);
  return {outcome, std::sqrt(global_dot(grid, x, x) / global_dot(grid, exact, exact))};
}

TEST(Solver, EveryPreconditionerFindsAKnownAnswer) {
  const Grid grid(30, uniform);
  for (const Kind kind : {Kind::amg, Kind::jacobi, Kind::chebyshev, Kind::none}) {
    linalg::Solver solver({kind, 1e-12});
    const Solved solved = solve_known(grid, solver);
    EXPECT_TRUE(solved.outcome.converged);
    EXPECT_LT(solved.error, 1e-8);
  }
}

TEST(Multigrid, IterationsDoNotGrowWithTheGrid) {
  linalg::Solver solver({});
  for (const Index n : {40, 240, 3, 120}) {
    const Solved solved = solve_known(Grid(n, uniform), solver);
    EXPECT_LE(solved.outcome.iterations, 16) << n;
    EXPECT_LT(solved.error, 1e-5) << n;
  }
}

TEST(Multigrid, CopesWithJumpsAndAnisotropy) {
  constexpr int n = 100;
  const Conductance race_track = [](GlobalIndex a, GlobalIndex b) { return a / n == 40 && b / n == 40 ? 1e5 : 1; };
  const Conductance tight_strip = [](GlobalIndex a, GlobalIndex /*b*/) { return a % n >= 30 && a % n < 45 ? 1e-4 : 1; };
  const Conductance fibres = [](GlobalIndex a, GlobalIndex b) { return b == a + 1 ? 1 : 1000; };
  for (const Conductance& conductance : {race_track, tight_strip, fibres}) {
    linalg::Solver solver({});
    const linalg::Outcome outcome = solve_known(Grid(n, conductance), solver).outcome;
    EXPECT_TRUE(outcome.converged);
    EXPECT_LE(outcome.iterations, 20);
  }
}

TEST(Aggregates, KeepALayerApartFromItsWeakNeighbourWhenItsStrongOneIsOnAnotherRank) {
  // Three ranks are cut between the grid's rows 3 and 4, which hold to each other and hardly to anything else.
  constexpr int n = 12;
  const auto is_in_layer = [](GlobalIndex point) { return point / n == 3 || point / n == 4; };
  const Grid grid(n, [&](GlobalIndex a, GlobalIndex b) {
    if (is_in_layer(a) && is_in_layer(b)) return b == a + n ? 1 : 1e-4;
    return is_in_layer(a) || is_in_layer(b) ? 1e-3 : 1;
  });
  linalg::Aggregator aggregator(linalg::Strength::against_diagonal);
  const std::vector<Index> aggregates = to_host(aggregator.aggregate(grid.matrix(), 0.08).of_row);
  std::map<Index, std::set<bool>> kinds;
  for (Index row = 0; row < grid.layout.owned(); ++row)
    kinds[aggregates[row]].insert(is_in_layer(grid.layout.first() + row));
  EXPECT_EQ(kinds.count(none), 0U);
  for (const auto& [aggregate, held] : kinds) EXPECT_EQ(held.size(), 1U) << aggregate;
}

TEST(Multigrid, IsSymmetricAcrossRanks) {
  const Grid grid(50, [](GlobalIndex a, GlobalIndex b) { return 1.0 + (a * b) % 7; });
  linalg::Multigrid multigrid;
  multigrid.set_up(grid.matrix());
  const Out<double> u = grid.field(rough);
  const Out<double> v = grid.field([](GlobalIndex point) { return std::cos(0.37 * point); });
  const Out<double> image("sprue::test::image", grid.layout.size());
  multigrid.apply(u, image);
  const double one_way = global_dot(grid, v, image);
  multigrid.apply(v, image);
  EXPECT_NEAR(global_dot(grid, u, image), one_way, 1e-9 * std::abs(one_way));
}

TEST(Solver, ReportsItsIterationLimit) {
  linalg::Solver solver({Kind::jacobi, 1e-8, 3});
  const linalg::Outcome outcome = solve_known(Grid(30, uniform), solver).outcome;
  EXPECT_FALSE(outcome.converged);
  EXPECT_EQ(outcome.iterations, 3);
}

TEST(Solver, NeverPassesOffABreakdownAsAnAnswer) {
  for (const double value : {-1.0, std::nan("")})
    for (const Kind kind : {Kind::amg, Kind::none}) {
      linalg::Solver solver({kind});
      EXPECT_FALSE(solve_known(Grid(20, [=](GlobalIndex, GlobalIndex) { return value; }), solver).outcome.converged);
    }
}

}  // namespace
}  // namespace sprue::test
