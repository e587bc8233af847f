#include "physics/infusion/cost.hpp"

namespace sprue::infusion {
namespace {

// Of the benchmark panel, which has so many nodes, and so many entries in a row of its matrix.
constexpr double panel_nodes = 27000;
constexpr double panel_row = 7;
// Its work is the sum of these two. The spill moves the front a cell in each sweep, so the second grows with the
// cells along the part.
constexpr Work panel_work{4.15e5, 33000, 3400, 19500, 2400};
constexpr Work panel_sweeps{0, 8500, 2300, 8000, 1950};
// Some of the bytes do not grow with the mesh: as many as so many nodes move.
constexpr double fixed_nodes = 3400;

// A node, and those that share a cell with it.
double mean_row(const MeshSize& size) {
  const double corners = size.corners / size.cells;
  const double neighbours_a_corner = size.dimension == 2 ? corners - 2 : 0.58 + 0.67 * (corners - 4);
  return 1 + neighbours_a_corner * size.corners / size.nodes;
}

}  // namespace

Cost cost_of(const Case& setup, const MeshSize& size) {
  const int layers = setup.structure.layer_count();
  const double nodes = size.nodes * (layers + 1);
  const double row = mean_row(size) + (layers > 0 ? 2 : 0);
  const double scale = size.nodes / panel_nodes;
  // A finer mesh takes more solves to find each wet set, and gives multigrid more levels.
  Cost cost{panel_work.times(1, nodes * row / panel_row * std::pow(scale, 0.07) + fixed_nodes) +
            panel_sweeps.times(std::pow(scale, 1.0 / size.dimension), 0)};
  cost.device_bytes = nodes * (140 + 154 * row);
  cost.used_share = 0.76;
  cost.host_bytes = 44 * size.corners * (1 + 2 * layers) + 100 * nodes;
  cost.imbalance = 1.6;  // only the wet nodes are work, and no cut shares them evenly at all times
  return cost;
}

}  // namespace sprue::infusion
