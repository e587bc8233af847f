#include "physics/flow/equations.hpp"

#include "core/device/arrays.hpp"
#include "core/device/keeping.hpp"
#include "core/fv/rolls.hpp"
#include "physics/common/labelled_mesh.hpp"
#include "physics/common/sampling.hpp"
#include "physics/common/tallies.hpp"
#include "physics/flow/fluxes.hpp"

namespace sprue::flow {
namespace {

void set_component(int axis, const In<double>& densities, const In<double>& volumes, const Out<Vec3>& forces) {
  Kokkos::parallel_for(
      "sprue::flow::body_force", Range(0, size_of(forces)),
      KOKKOS_LAMBDA(Index cell) { forces(cell)[axis] = densities(cell) * volumes(cell); });
}

In<Vec3> body_force_of(const Case& setup, const fv::Mesh& mesh) {
  if (!setup.body_force) return {};
  const auto forces = uninitialized<Vec3>("sprue::flow::body_force", mesh.grid().cells);
  for (int axis = 0; axis < 3; ++axis)
    set_component(axis, in_cells(mesh, {(*setup.body_force)[axis]}, {top_level(setup.place, "body_force")}),
                  mesh.volumes(), forces);
  return forces;
}

void add_pressure(double pressure, const Out<Motion>& state) {
  Kokkos::parallel_for(
      "sprue::flow::add_pressure", Range(0, size_of(state)),
      KOKKOS_LAMBDA(Index cell) { state(cell).pressure += pressure; });
}

void scale_velocities(double factor, const Out<Motion>& motion) {
  Kokkos::parallel_for(
      "sprue::flow::scale_velocities", Range(0, size_of(motion)),
      KOKKOS_LAMBDA(Index cell) { motion(cell).velocity = factor * motion(cell).velocity; });
}

void turn_over(const In<Motion>& state, const TimeStep& step, const Out<Vec3>& last, const Out<Vec3>& past) {
  Kokkos::parallel_for(
      "sprue::flow::turn_over", Range(0, size_of(past)), KOKKOS_LAMBDA(Index cell) {
        past(cell) = step.of_last * state(cell).velocity + step.of_one_before * last(cell);
        last(cell) = state(cell).velocity;
      });
}

// Turns what leaves each cell into what is missing from its balance.
void take_from_loads(const Scheme& s, const In<Vec3>& body_force, const In<Vec3>& past, const Out<Flux>& sums) {
  Kokkos::parallel_for(
      "sprue::flow::residual", s.grid.owned_cells(), KOKKOS_LAMBDA(Index cell) {
        Vec3 load = size_of(body_force) > 0 ? body_force(cell) : Vec3();
        if (size_of(past) > 0) load += s.coefficients.rate * s.coefficients.density * s.grid.volumes(cell) * past(cell);
        sums(cell) = {load - sums(cell).momentum, -sums(cell).volume};
      });
}

void keep_boundary_pressures(const Scheme& s, const Out<double>& pressures) {
  Kokkos::parallel_for(
      "sprue::flow::boundary_pressures", s.grid.boundary(),
      KOKKOS_LAMBDA(Index f) { pressures(f - s.grid.inner_faces) = BoundaryFace(s, f).pressure; });
}

}  // namespace

Equations::Equations(const Case& setup, const fv::Mesh& mesh)
    : mesh_(mesh),
      closures_(setup, mesh),
      body_force_(body_force_of(setup, mesh)),
      depth_(sum_of(mesh.comm(), mesh.volumes()) / closures_.wall_area),
      law_(setup.fluid, closures_, closures_.pressure_push + sum_of_magnitudes(mesh.comm(), flat(body_force_)), depth_),
      coefficients_{setup.fluid.density,
                    0,
                    Out<double>("sprue::flow::viscosity", mesh.grid().faces.size()),
                    Out<double>("sprue::flow::mass_flow", mesh.grid().faces.size()),
                    Out<double>("sprue::flow::grip", mesh.grid().boundary_faces()),
                    Out<double>("sprue::flow::yield", mesh.cells().size())},
      state_("sprue::flow::state", mesh.cells().size()),
      last_velocity_("sprue::flow::last_velocity", setup.time ? mesh.grid().cells : 0),
      past_velocity_("sprue::flow::past_velocity", last_velocity_.size()),
      residual_("sprue::flow::residual", mesh.grid().cells),
      boundary_pressures_("sprue::flow::boundary_pressures", mesh.grid().boundary_faces()),
      slopes_("sprue::flow::slopes", mesh.cells().size()),
      on_boundary_("sprue::flow::on_boundary", mesh.grid().boundary_faces()),
      fluxes_("sprue::flow::fluxes", mesh.grid().faces.size()) {
  add_pressure(closures_.pressure_level, state_);
}

Scheme Equations::scheme_of(const In<Motion>& motion, double of_given) const {
  return {mesh_.grid(), closures_.faces, coefficients_, motion, slopes_, of_given};
}

void Equations::begin_step(const TimeStep& step) {
  coefficients_.rate = step.rate;
  turn_over(state_, step, last_velocity_, past_velocity_);
}

void Equations::move(double share, const In<Motion>& step) {
  combine(share, flat(head(step, mesh_.grid().cells)), 1, flat(state_));
  is_at_rest_ = false;
}

void Equations::lower_pressure(double by) { add_pressure(-by, state_); }

void Equations::find_slopes(const Scheme& scheme) const {
  mesh_.gradients().extrapolate(flat(scheme.cells), width_of<Motion>, flat(slopes_));
  find_boundary_values(scheme, on_boundary_);
  mesh_.gradients().anchor(flat(scheme.cells), flat(on_boundary_), width_of<Motion>, flat(slopes_));
}

void Equations::linearise(const In<double>& shifts) {
  const Scheme s = scheme();
  mesh_.cells().update_ghost_records(state_);
  if (is_at_rest_) find_viscosities(s, law_, shifts, true);  // the slopes need grips
  find_slopes(s);
  if (law_.is_pushed() && !is_at_rest_) law_.follow(mean_shear_rate(s, mesh_.comm()));
  find_viscosities(s, law_, shifts, is_at_rest_);
  if (closures_.has_slip) find_slopes(s);
  find_yields(s);
  mesh_.cells().update_ghosts(coefficients_.yield);
  find_fluxes(s, true, fluxes_);
  sum_fluxes(s, fluxes_, residual_);
  take_from_loads(s, body_force_, past_velocity_, residual_);
  keep_boundary_pressures(s, boundary_pressures_);
}

void Equations::keep(Archive& archive) {
  const Coefficients& c = coefficients_;
  const Archive::Roll cells = fv::roll_of_cells(mesh_);
  archive.keep("flow", is_at_rest_, coefficients_.rate, law_.typical_rate, law_.least_rate);
  sprue::keep(archive, "flow.motion", cells, flat(state_), width_of<Motion>);
  sprue::keep(archive, "flow.grip", fv::roll_of_boundary(mesh_), c.grip);
  if (c.rate > 0) {
    sprue::keep(archive, "flow.past", cells, flat(past_velocity_), width_of<Vec3>);
    sprue::keep(archive, "flow.last", cells, flat(last_velocity_), width_of<Vec3>);
  }
  hint(archive, "flow", c.viscosity, c.mass_flow, c.yield, residual_, boundary_pressures_, slopes_, on_boundary_);
}

void Equations::apply(const Out<Motion>& correction, const Out<Flux>& effect) const {
  const Scheme s = scheme_of(correction, 0);
  mesh_.cells().update_ghost_records(correction);
  find_slopes(s);
  find_fluxes(s, false, fluxes_);
  sum_fluxes(s, fluxes_, effect);
}

void Equations::size_first_step(const Out<Motion>& step) const {
  if (!is_at_rest_ || coefficients_.rate > 0 || closures_.speed > 0 || !law_.is_pushed()) return;
  if (law_.rheology.model == Rheology::Model::newtonian) return;
  const Scheme s = scheme_of(step, 0);
  mesh_.cells().update_ghost_records(step);
  find_slopes(s);
  scale_velocities(balancing_factor(s, law_, mesh_.comm()), step);
}

void Equations::push_of(const Out<double>& pressure, const Out<Vec3>& force) const {
  const Out<Vec3> slopes = head(as<Vec3>(flat(slopes_)), mesh_.cells().size());
  mesh_.cells().update_ghosts(pressure);
  mesh_.gradients().extrapolate(pressure, 1, flat(slopes));
  mesh_.cells().update_ghost_records(slopes);
  sum_pressure_forces(scheme(), pressure, slopes, head(as<Vec3>(flat(fluxes_)), fluxes_.size()), force);
}

}  // namespace sprue::flow
