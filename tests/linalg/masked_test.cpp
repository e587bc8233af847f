#include <random>

#include "linalg/masked/solver.hpp"
#include "tests/linalg/grid.hpp"
#include "tests/support/support.hpp"

namespace sprue::test {
namespace {

using Picks = std::function<bool(GlobalIndex x, GlobalIndex y)>;

double wavy(GlobalIndex point) { return std::sin(1e-3 * point) + 0.1 * std::sin(1.0 * point * point); }

Picks disc(double centre_x, double centre_y, double radius) {
  return [=](GlobalIndex x, GlobalIndex y) { return std::hypot(x - centre_x, y - centre_y) < radius; };
}

// A grid without leaks, and a solver for it.
struct Rig {
  Rig(Index n, const Conductance& conductance, const linalg::Settings& settings = {})
      : grid(n, conductance, 0),
        side(n),
        whole(grid.matrix().in_format(linalg::Format::sell, slices)),
        solver(whole, settings) {}

  void select(const Picks& picks, bool has_new_values = false) {
    picked = picks;
    std::vector<Flag> flags;
    for (const GlobalIndex point : grid.numbers()) flags.push_back(picks(point % side, point / side) ? 1 : 0);
    if (has_new_values) whole = whole.in_format(linalg::Format::sell, slices);
    solver.select(to_device("sprue::test::is_unknown", flags), has_new_values);
  }

  // From zero, for a load that was made from a known answer, which is also what the other rows are given.
  linalg::Outcome solve() {
    const Out<double> load("sprue::test::load", grid.layout.owned());
    grid.matrix().apply(grid.field(wavy), load);
    combine(-1, load, 0, load);
    x = grid.field([&](GlobalIndex point) { return picked(point % side, point / side) ? 0 : wavy(point); });
    return solver.solve(load, x, {});
  }

  std::vector<double> owned() const { return to_host(head(x, grid.layout.owned())); }

  double largest_error() const {
    double largest = 0;
    GlobalIndex point = grid.layout.first();
    for (const double value : owned()) largest = std::max(largest, std::abs(value - wavy(point++)));
    return world().max(largest);
  }

  Grid grid;
  Index side;
  linalg::ArrangedStore slices;
  linalg::Matrix whole;
  linalg::MaskedSolver solver;
  Picks picked;
  Out<double> x;
};

TEST(MaskedSolver, FindsAKnownAnswerOnSetsThatGrowShrinkAndMove) {
  Rig rig(120, uniform);
  for (const Picks& picks :
       {disc(5, 5, 1.5), disc(20, 20, 30), disc(20, 20, 31), disc(60, 60, 75), disc(100, 90, 12)}) {
    rig.select(picks);
    const linalg::Outcome outcome = rig.solve();
    EXPECT_TRUE(outcome.converged);
    EXPECT_LE(outcome.iterations, 16);
    EXPECT_LT(rig.largest_error(), 1e-6);
  }
}

TEST(MaskedSolver, LeavesAllAsItIsWithoutUnknowns) {
  Rig rig(30, uniform);
  rig.select(disc(0, 0, 0));
  EXPECT_TRUE(rig.solve().converged);
  EXPECT_EQ(rig.largest_error(), 0);
}

TEST(MaskedSolver, GivesTheSameDigitsWhateverSetsCameBefore) {
  const Conductance varied = [](GlobalIndex a, GlobalIndex b) { return 1.0 + (a * b) % 7; };
  std::mt19937 random(12);
  const auto up_to = [&](double most) { return std::uniform_real_distribution<double>(1, most)(random); };
  Rig used(70, varied);
  for (int round = 0; round < 8; ++round) {
    const Picks picks = disc(up_to(70), up_to(70), up_to(45));
    Rig fresh(70, varied);
    for (Rig* rig : {&used, &fresh}) {
      rig->select(picks);
      EXPECT_TRUE(rig->solve().converged);
    }
    EXPECT_EQ(used.owned(), fresh.owned()) << round;
  }
}

TEST(MaskedSolver, ReachesDoublePrecisionBesideAPipeAtAnyScale) {
  constexpr int n = 80;
  for (const double scale : {1e-45, 1.0, 1e45}) {
    Rig rig(n, [=](GlobalIndex a, GlobalIndex b) { return scale * (a / n == 40 && b / n == 40 ? 1e6 : 1); },
            {linalg::Settings::Preconditioner::amg, 1e-15});
    rig.select(disc(40, 40, 35));
    const linalg::Outcome outcome = rig.solve();
    EXPECT_TRUE(outcome.converged);
    EXPECT_LE(outcome.iterations, 30) << scale;
    EXPECT_LT(rig.largest_error(), 1e-8) << scale;
  }
}

TEST(MaskedSolver, FollowsNewValuesEvenWhereItsAggregatesNoLongerSuit) {
  constexpr int n = 90;
  Rig rig(n, uniform);
  rig.select(disc(45, 45, 44));
  for (const double along_rows : {2.0, 1e5}) {
    const Grid other(
        n, [=](GlobalIndex a, GlobalIndex b) { return b == a + 1 ? along_rows : 1; }, 0);
    copy(other.rows.values, rig.grid.rows.values);
    rig.select(disc(45, 45, 44), true);
    const linalg::Outcome outcome = rig.solve();
    EXPECT_TRUE(outcome.converged);
    EXPECT_LE(outcome.iterations, along_rows < 10 ? 20 : 60);
    EXPECT_LT(rig.largest_error(), 1e-5);
  }
}

TEST(MaskedSolver, TakesOtherSettingsAndMatricesTooSmallToCoarsen) {
  for (const auto& [n, kind] :
       {std::pair(7, linalg::Settings::Preconditioner::amg), std::pair(30, linalg::Settings::Preconditioner::jacobi)}) {
    Rig rig(n, uniform, {kind});
    rig.select(disc(3, 3, 0.4 * n));
    EXPECT_TRUE(rig.solve().converged);
    EXPECT_LT(rig.largest_error(), 1e-6);
  }
}

TEST(MaskedSolver, ReportsItsIterationLimitAndABreakdown) {
  Rig limited(40, uniform, {linalg::Settings::Preconditioner::amg, 1e-8, 2});
  limited.select(disc(20, 20, 19));
  const linalg::Outcome outcome = limited.solve();
  EXPECT_FALSE(outcome.converged);
  EXPECT_EQ(outcome.iterations, 2);

  Rig negative(20, [](GlobalIndex, GlobalIndex) { return -1.0; });
  negative.select(disc(10, 10, 9));
  EXPECT_FALSE(negative.solve().converged);
}

TEST(MaskedSolver, ClearsWhatNothingDrives) {
  // The first column is held at 1, and the middle one at 0.
  constexpr int n = 41;
  Rig rig(n, uniform);
  rig.select([](GlobalIndex x, GlobalIndex /*y*/) { return x != 0 && x != n / 2; });
  rig.x = rig.grid.field([](GlobalIndex point) { return point % n == 0 ? 1 : 0; });
  EXPECT_TRUE(rig.solver.solve({}, rig.x, {}).converged);
  rig.grid.layout.update_ghosts(rig.x);
  rig.solver.clear_undriven({}, rig.x);
  const std::vector<double> found = to_host(rig.x);
  const std::vector<GlobalIndex> points = rig.grid.numbers();
  for (std::size_t k = 0; k < found.size(); ++k)
    if (const GlobalIndex x = points[k] % n; x < n / 2)
      EXPECT_NEAR(found[k], 1 - x / 20.0, 1e-6);
    else
      EXPECT_EQ(found[k], 0);
}

}  // namespace
}  // namespace sprue::test
