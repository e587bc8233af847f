#include "physics/flow/cost.hpp"

namespace sprue::flow {
namespace {

// Of the benchmark die, which has so many cells, at a tolerance of 1e-3.
constexpr double die_cells = 25000;
constexpr Work die_work{2.6e5, 5000, 750, 2750, 600};

}  // namespace

Cost cost_of(const Case& setup, const MeshSize& size) {
  const bool is_simple = setup.solver.algorithm == SolverSettings::Algorithm::simple;
  const double scale = size.cells / die_cells;
  double rounds = std::pow(scale, 0.06) * std::pow(-std::log10(setup.solver.limits.tolerance) / 3, 0.8);
  if (is_simple) rounds *= 2 * std::pow(scale, 1.0 / size.dimension);
  if (setup.fluid.viscosity.model == Rheology::Model::newtonian) rounds *= 0.45;
  if (setup.fluid.thermal) rounds *= 2;
  if (setup.time) rounds *= 0.5 + 0.5 * static_cast<double>(setup.time->steps());

  Cost cost{die_work.times(rounds, size.cells)};
  // A finer mesh gives multigrid more levels. The sums belong to the outer iterations, which hardly grow.
  cost.work.launches *= std::pow(scale, 0.09);
  cost.work.exchanges *= std::pow(scale, 0.11);
  cost.work.sums *= std::pow(scale, -0.04);
  const double bytes_a_cell =
      (size.dimension == 2 ? 2950 : 3550) + (setup.fluid.thermal ? 1400 : 0) - (is_simple ? 450 : 0);
  cost.device_bytes = size.cells * bytes_a_cell * std::pow(scale, 0.015);
  cost.used_share = 0.94;
  cost.host_bytes = 250 * size.cells;
  return cost;
}

}  // namespace sprue::flow
