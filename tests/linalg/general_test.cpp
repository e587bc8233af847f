// Matrices that are not symmetric, or that act on vectors.

#include "linalg/krylov/anderson.hpp"
#include "linalg/solver/solver.hpp"
#include "tests/linalg/grid.hpp"
#include "tests/support/support.hpp"

namespace sprue::test {
namespace {

// Adds upwind convection along the grid's rows, with this Peclet number in each cell.
linalg::Matrix with_wind(const Grid& grid, double peclet) {
  const std::vector<GlobalIndex> numbers = grid.numbers();
  const std::vector<Offset> starts = to_host(grid.rows.starts);
  const std::vector<Index> columns = to_host(grid.rows.columns);
  std::vector<double> values = to_host(grid.rows.values);
  for (Index row = 0; row < grid.layout.owned(); ++row)
    for (Offset k = starts[row]; k < starts[row + 1]; ++k)
      values[k] += columns[k] == row ? peclet : numbers[columns[k]] == numbers[row] - 1 ? -peclet : 0;
  upload(values, grid.rows.values);
  linalg::Matrix matrix = grid.matrix();
  matrix.is_symmetric = false;
  return matrix;
}

// Solves for a load that was made from a known answer, and returns the iterations.
int iterations_for(const linalg::Matrix& a, const linalg::Settings& settings) {
  std::vector<double> known(a.unknowns_with_ghosts());
  for (Offset k = 0; k < a.unknowns(); ++k)
    known[k] = 2 + std::sin(0.7 * static_cast<double>(a.layout.first() * a.width + k));
  const Out<double> b("sprue::test::b", a.unknowns());
  const Out<double> x("sprue::test::x", known.size());
  a.apply(to_device("sprue::test::known", known), b);
  linalg::Solver solver(settings);
  solver.set_matrix(a);
  const linalg::Outcome outcome = solver.solve(b, x);
  EXPECT_TRUE(outcome.converged);
  const std::vector<double> found = to_host(x);
  double worst = 0;
  for (Offset k = 0; k < a.unknowns(); ++k) worst = std::max(worst, std::abs(found[k] - known[k]));
  EXPECT_LT(worst, 1e-5);
  return outcome.iterations;
}

TEST(Gmres, WithMultigridCopesWithAnyWind) {
  for (const double peclet : {0.01, 1.0, 1000.0})
    EXPECT_LE(iterations_for(with_wind(Grid(100, uniform), peclet), {{}, 1e-10}), 30) << peclet;
}

TEST(Multigrid, InAWindAWCycleTakesFarFewerIterationsThanAV) {
  const Grid grid(600, uniform);
  const linalg::Matrix a = with_wind(grid, 1);
  linalg::Settings settings{{}, 1e-10};
  const int by_w = iterations_for(a, settings);
  settings.cycle_shape = linalg::CycleShape::v;
  EXPECT_LE(by_w, 24);
  EXPECT_GE(iterations_for(a, settings), by_w + 8);
}

TEST(Gmres, GoesOnAfterARestart) {
  const linalg::Settings unpreconditioned{linalg::Settings::Preconditioner::none, 1e-10};
  EXPECT_GT(iterations_for(with_wind(Grid(20, uniform), 1), unpreconditioned), 60);
}

TEST(Multigrid, SolvesThreeComponentsThatBlocksCouple) {
  const Grid grid(60, uniform);
  linalg::Matrix a = grid.matrix();
  a.width = 3;
  EXPECT_LE(iterations_for(a, {{}, 1e-10}), 20);
  // The first row of points is held along one oblique direction.
  const Vec3 normal = normalized({1, 2, -1});
  std::vector<Mat3> blocks(a.rows());
  for (Index row = 0; a.layout.first() + row < 60; ++row) blocks[row] = 2 * outer(normal, normal);
  a.blocks = to_device("sprue::test::blocks", blocks);
  EXPECT_LE(iterations_for(a, {{}, 1e-10}), 25);
}

// With three distinct rates, a linear iteration is solved in four steps, though by itself it diverges.
TEST(Anderson, FindsTheFixedPointOfALinearIteration) {
  const std::vector<double> rates{0.01, 0.6, 2.5, 0.6, 0.01, 2.5};
  std::vector<double> x(rates.size());
  linalg::Anderson anderson(world(), 5);
  for (int iteration = 0; iteration < 8; ++iteration) {
    std::vector<double> step(x.size());
    for (std::size_t k = 0; k < x.size(); ++k) step[k] = rates[k] * (1 + world().rank() - x[k]);
    const Out<double> on_device = to_device("sprue::test::step", step);
    anderson.accelerate(on_device);
    step = to_host(on_device);
    for (std::size_t k = 0; k < x.size(); ++k) x[k] += step[k];
  }
  for (const double value : x) EXPECT_NEAR(value, 1 + world().rank(), 1e-4);
}

}  // namespace
}  // namespace sprue::test
