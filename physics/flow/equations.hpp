#pragma once

#include "physics/common/march.hpp"
#include "physics/flow/viscosity.hpp"

namespace sprue::flow {

/// The balances of momentum and volume, and the Motion that is to satisfy them. It starts at rest.
/// It borrows the mesh, and all but its accessors are collective.
class Equations {
 public:
  Equations(const Case& setup, const fv::Mesh& mesh);

  /// The present state becomes that of the last time step.
  void begin_step(const TimeStep& step);
  /// Adds `share` times a step of the owned cells to the state.
  void move(double share, const In<Motion>& step);
  void lower_pressure(double by);
  /// Takes the coefficients from the state and from the faces' temperature shifts, if any, and evaluates the residual.
  void linearise(const In<double>& shifts);
  /// Without hints, `linearise` must follow.
  void keep(Archive& archive);

  /// What a correction would take from the residual. It spoils the slopes of `scheme` until the next `linearise`.
  void apply(const Out<Motion>& correction, const Out<Flux>& effect) const;
  /// The force with which a correction of the pressure pushes each owned cell, N. It spoils them too.
  void push_of(const Out<double>& pressure, const Out<Vec3>& force) const;
  /// Scales the first step of a steady flow that only a push drives, from the guessed viscosity to the real one.
  /// Without that, the flow of a melt that thins would have to creep to its size over many powers of ten.
  void size_first_step(const Out<Motion>& step) const;

  const fv::Mesh& mesh() const { return mesh_; }
  const Closures& closures() const { return closures_; }
  const ViscosityLaw& law() const { return law_; }
  /// The volume over the area of the walls, m: half the gap of a slit.
  double depth() const { return depth_; }
  Scheme scheme() const { return scheme_of(state_, 1); }
  In<Flux> residual() const { return residual_; }
  /// Of the state, on each face of the boundary.
  In<double> boundary_pressures() const { return boundary_pressures_; }

 private:
  Scheme scheme_of(const In<Motion>& motion, double of_given) const;
  void find_slopes(const Scheme& scheme) const;

  const fv::Mesh& mesh_;
  Closures closures_;
  In<Vec3> body_force_;  ///< N on each owned cell, or empty
  double depth_;
  ViscosityLaw law_;
  Coefficients coefficients_;
  bool is_at_rest_ = true;
  Out<Motion> state_;
  Out<Vec3> last_velocity_;
  Out<Vec3> past_velocity_;  ///< that the backward difference starts from
  Out<Flux> residual_;
  Out<double> boundary_pressures_;
  Out<Slopes> slopes_;
  Out<Motion> on_boundary_;
  Out<Flux> fluxes_;
};

}  // namespace sprue::flow
