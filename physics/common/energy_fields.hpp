#pragma once

// The energy equation in finite volumes: its arrays, and the kernels that evaluate it. docs/heat.md has the method.

#include "physics/common/materials.hpp"
#include "physics/common/thermal_rim.hpp"

namespace sprue {

struct EnergyFields {
  EnergyFields(const fv::Mesh& mesh, const std::vector<ThermalMaterial>& materials_of_regions, ThermalRim conditions);

  fv::Grid grid;
  Materials materials;
  ThermalRim rim;

  // What drives it. Without flows or sources, these are empty.
  In<double> mass_flow;  ///< through each face, kg/s
  In<double> source;     ///< in each owned cell, W
  bool has_flow = false;
  bool is_latched = false;  ///< no boldness may grow
  Interval possible;        ///< no temperature can lie outside
  double rate = 0;          ///< of the backward difference, 1/s
  Out<double> past;         ///< the enthalpy that it starts from, J/kg

  // Of owned cells and ghosts.
  Out<double> temperature;
  Out<Vec3> gradient;
  Out<double> conductivity;
  Out<double> specific_heat;
  Out<Interval> nearby;  ///< the temperatures round a cell

  // Of faces.
  Out<double>
      conductance;  ///< W/K: how the heat that a face takes from its first cell grows with that cell's temperature
  Out<double> conducted;  ///< W, out of the first cell
  Out<double> boldness;   ///< the share of its step along the gradient that the limiter lets a flow take
  Out<double> carried;    ///< the temperature of what flows through
  Out<double> on_rim;     ///< the temperature of each side of the rim

  // Of owned cells.
  Out<double> inertia;   ///< W/K: the same for the heat that it stores, and for mass that arises in it
  Out<double> residual;  ///< W: the heat that is not accounted for

  /// W, into a cell's enthalpy.
  KOKKOS_INLINE_FUNCTION double stored(Index cell) const {
    if (rate == 0) return 0;
    return rate * materials.density(cell) * grid.volumes(cell) *
           (materials.enthalpy(cell, temperature(cell)) - past(cell));
  }
};

/// Collective. Brings all else up to date with the owned cells' temperatures, and with what drives them.
void evaluate(const fv::Mesh& mesh, const EnergyFields& fields);

}  // namespace sprue
