#pragma once

// Half of a slit, from its plane of symmetry at ymin to its wall at ymax.

#include "physics/flow/model.hpp"
#include "tests/physics/run.hpp"

namespace sprue::test {

inline constexpr double half_gap = 1e-3;
inline constexpr double length = 5e-3;
inline constexpr double viscosity = 1000;
inline constexpr double density = 800;
/// Between its ends, which both have a given pressure, so that the flow is developed all along.
inline constexpr double pressure_drop = 5e5;
inline constexpr double wall_stress = pressure_drop * half_gap / length;

inline HostMesh slit(Index across = 20, Shape shape = Shape::quadrilateral) {
  return box_of(shape, {length, half_gap, half_gap}, {10, across, 2});
}

inline Solved flow_in(const HostMesh& mesh, const std::vector<std::string>& changes = {}, const Options& options = {}) {
  const std::string deck = R"(
fluid: {density: 800, viscosity: 1000}
boundaries:
  xmin: {type: inlet, pressure: 5e5}
  xmax: {type: outlet}
  ymax: {type: wall}
  default: {type: symmetry}
)";
  return solve(flow::physics(), deck, mesh, changes, options);
}

}  // namespace sprue::test
