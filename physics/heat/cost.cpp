#include "physics/heat/cost.hpp"

namespace sprue::heat {
namespace {

// Of the benchmark calibrator, which has so many cells.
constexpr double calibrator_cells = 30000;
constexpr Work calibrator_work{7.2e4, 1900, 400, 1200, 330};

}  // namespace

Cost cost_of(const Case& setup, const MeshSize& size) {
  const double scale = size.cells / calibrator_cells;
  double rounds = std::pow(scale, 0.25) * std::log10(setup.limits.tolerance) / -6;
  if (setup.time) rounds *= 0.5 + 0.5 * static_cast<double>(setup.time->steps());
  Cost cost{calibrator_work.times(rounds, size.cells * std::pow(scale, -0.04))};
  cost.device_bytes = size.cells * (size.dimension == 2 ? 1570 : 2000) * std::pow(scale, 0.03);
  cost.host_bytes = 220 * size.cells;
  return cost;
}

}  // namespace sprue::heat
