#include "physics/heat/cost.hpp"

namespace sprue::heat {
namespace {

// Of the benchmark calibrator, which has so many cells.
constexpr double calibrator_cells = 30000;
constexpr Work calibrator_work{5.5e4, 1550, 345, 1130, 280};

}  // namespace

Cost cost_of(const Case& setup, const MeshSize& size) {
  const double scale = size.cells / calibrator_cells;
  double rounds = std::pow(scale, size.dimension == 2 ? 0.025 : 0.12) * std::log10(setup.limits.tolerance) / -6;
  if (setup.time) rounds *= 0.5 + 0.5 * static_cast<double>(setup.time->steps());
  Cost cost{calibrator_work.times(rounds, size.cells)};
  // A finer mesh gives multigrid more levels, and with convection each large one doubles the visits to those below.
  const double visits = std::pow(scale, setup.has_motion() && scale > 1 ? 0.32 : 0.1);
  cost.work.launches *= visits;
  cost.work.exchanges *= visits;
  cost.work.returns *= std::pow(scale, 0.035);
  cost.device_bytes = size.cells * (size.dimension == 2 ? 1570 : 2130);
  cost.used_share = 0.98;
  cost.host_bytes = 220 * size.cells;
  return cost;
}

}  // namespace sprue::heat
