#pragma once

#include "tests/physics/run.hpp"

namespace sprue::test {

/// What a fill left behind.
struct Fill : Solved {
  std::string stopped_by() const { return std::get<std::string>(results.at("stopped_by")); }
  /// Resin in, less resin out and resin in the part, over the pore volume.
  double imbalance() const;
};

/// The deck that `fill` starts from: one fabric, and a gate on xmin.
inline constexpr double viscosity = 0.1;
inline constexpr double permeability = 2e-10;
inline constexpr double porosity = 0.5;
inline constexpr double thickness = 0.004;
inline constexpr double gate_pressure = 2e5;

/// When a straight front gets to `x` under the pressure difference `dp`.
inline double channel_time(double x, double dp = gate_pressure) {
  return porosity * viscosity * x * x / (2 * permeability * dp);
}

/// Collective. Fills a mesh by that deck, with `changes` as --set would take them.
Fill fill(const HostMesh& mesh, const std::vector<std::string>& changes = {}, const Options& options = {});

/// A strip of triangles 1 m by 0.1 m, slightly irregular, with node sets "middle" at x = 0.5 and "late" at x = 0.8.
HostMesh strip();
/// The same size, in 200 by 2 rectangles.
HostMesh fine_strip();
/// Of both: m^3/m, and Pa s/m^4.
inline constexpr double pores_a_metre = porosity * 0.1 * thickness;
inline constexpr double resistance_a_metre = viscosity / (permeability * 0.1 * thickness);

}  // namespace sprue::test
