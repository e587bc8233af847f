#pragma once

// The kernels that evaluate a Scheme.

#include "physics/flow/scheme.hpp"

namespace sprue::flow {

/// The Motion on each face of the boundary.
void find_boundary_values(const Scheme& scheme, const Out<Motion>& values);

/// Sets the yields of the owned cells from the viscosities and the mass flows. They hold nothing of a relaxation or a
/// time step, so the solution depends on neither.
void find_yields(const Scheme& scheme);

/// What leaves each face's first cell. With `renews_mass_flows`, it first sets the coefficients' to the Motion's own.
void find_fluxes(const Scheme& scheme, bool renews_mass_flows, const Out<Flux>& fluxes);

/// What leaves each owned cell, and what it takes to bring the cell from rest to its velocity within a time step.
void sum_fluxes(const Scheme& scheme, const In<Flux>& fluxes, const Out<Flux>& sums);

/// The force of a pressure alone on each owned cell, if it is 0 on the open faces. `on_faces` is a work array.
void sum_pressure_forces(const Scheme& scheme, const In<double>& pressure, const In<Vec3>& slopes,
                         const Out<Vec3>& on_faces, const Out<Vec3>& forces);

/// The work that viscous stresses do on each owned cell, W.
void find_viscous_heating(const Scheme& scheme, const Out<double>& heating);

}  // namespace sprue::flow
