#include "physics/heat/cost.hpp"

namespace sprue::heat {
namespace {

// Of the benchmark calibrator, which has so many cells.
constexpr double calibrator_cells = 30000;
constexpr Work calibrator_work{5.5e4, 1600, 340, 1050, 280};

}  // namespace

Cost cost_of(const Case& setup, const MeshSize& size) {
  const double scale = size.cells / calibrator_cells;
  double rounds = std::pow(scale, size.dimension == 2 ? 0.025 : 0.12) * std::log10(setup.limits.tolerance) / -6;
  if (setup.time) rounds *= 0.5 + 0.5 * static_cast<double>(setup.time->steps());
  Cost cost{calibrator_work.times(rounds, size.cells)};
  // A finer mesh gives multigrid more levels, and with convection each has twice the visits of the one before.
  const double visits = std::pow(scale, setup.has_motion() ? 0.28 : 0.1);
  cost.work.launches *= visits;
  cost.work.exchanges *= visits;
  cost.device_bytes = size.cells * (size.dimension == 2 ? 1570 : 2130);
  cost.host_bytes = 220 * size.cells;
  return cost;
}

}  // namespace sprue::heat
