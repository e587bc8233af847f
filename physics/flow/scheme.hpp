#pragma once

// The discretisation of flow, one face at a time. docs/flow.md has the formulas.

#include "physics/flow/closures.hpp"
#include "physics/flow/motion.hpp"

namespace sprue::flow {

/// What makes the equations linear: all that is held fixed while they are solved once.
struct Coefficients {
  double density = 0;
  double rate = 0;        ///< of the backward difference, 1/s
  Out<double> viscosity;  ///< of each face
  Out<double> mass_flow;  ///< out of each face's first cell, kg/s
  /// Of each face of the boundary: the share of the shear stress without slip that it exerts.
  Out<double> grip;
  /// Of each cell and ghost: the velocity that a unit of pressure gradient gives it against still neighbours.
  Out<double> yield;
};

/// A Motion on the mesh, with the coefficients of its equations.
struct Scheme {
  fv::Grid grid;
  In<Closure> closures;
  Coefficients coefficients;
  In<Motion> cells;
  In<Slopes> slopes;
  /// 1, or 0 for a correction, on which the boundary's velocities and pressures have no hold.
  double of_given = 1;

  KOKKOS_INLINE_FUNCTION const Closure& closure(Index f) const { return closures(f - grid.inner_faces); }
  KOKKOS_INLINE_FUNCTION double grip(Index f) const { return coefficients.grip(f - grid.inner_faces); }
};

/// What the stress of an incompressible flow has beyond the viscosity times the velocity's normal derivative, over the
/// viscosity. It depends only on derivatives along the face, and at constant viscosity it cancels round a cell.
KOKKOS_INLINE_FUNCTION Vec3 transposed_part(const Mat3& gradient, const Vec3& area) {
  return area * gradient - trace(gradient) * area;
}

/// A face between two cells. Its values are exact for linear fields.
struct InnerFace {
  KOKKOS_INLINE_FUNCTION InnerFace(const Scheme& s, Index f) : face(s.grid.faces(f)) {
    const Motion& first = s.cells(face.first);
    const Motion& second = s.cells(face.second);
    const Vec3 span = face.span();
    const Vec3 skew = face.skew();
    const Vec3 slope = face.between(s.slopes(face.first).pressure, s.slopes(face.second).pressure);
    gradient = face.between(s.slopes(face.first).velocity, s.slopes(face.second).velocity);
    velocity = face.between(first.velocity, second.velocity) + gradient * skew;
    pressure = face.between(first.pressure, second.pressure) + dot(slope, skew);
    velocity_jump = face.reach * (second.velocity - first.velocity - gradient * span);
    pressure_jump = face.reach * (second.pressure - first.pressure - dot(slope, span));
  }

  /// The force of the second cell on the first, over the viscosity.
  KOKKOS_INLINE_FUNCTION Vec3 strain() const {
    return gradient * face.area + velocity_jump + transposed_part(gradient, face.area);
  }
  KOKKOS_INLINE_FUNCTION double rate() const {
    return shear_rate(gradient + outer(velocity_jump, face.area / dot(face.area, face.area)));
  }

  const fv::Face& face;
  Mat3 gradient;  ///< the mean of the two cells'
  Vec3 velocity;
  double pressure = 0;
  // What the two cells' difference adds to the mean gradient's normal part, times the area.
  Vec3 velocity_jump;
  double pressure_jump = 0;
};

/// A face of the boundary.
struct BoundaryFace {
  KOKKOS_INLINE_FUNCTION BoundaryFace(const Scheme& s, Index f)
      : face(s.grid.faces(f)),
        closure(s.closure(f)),
        gradient(s.slopes(face.first).velocity),
        normal(normalized(face.area)) {
    const Motion& cell = s.cells(face.first);
    const Vec3 inside = cell.velocity + gradient * perpendicular_part(face.from_first, normal);
    const double extrapolated = cell.pressure + dot(s.slopes(face.first).pressure, face.from_first);
    given = is_open() ? inside : s.of_given * closure.velocity;
    lag = given - inside;
    pressure = is_open() ? s.of_given * closure.pressure : extrapolated;
    pressure_jump = face.reach * (pressure - extrapolated);
    pull = face.reach * lag;
    // That is the derivative halfway to the wall. It changes as much again on the rest of the way.
    if (closure.kind == Closure::Kind::wall) pull = 2 * pull - gradient * face.area;
  }

  KOKKOS_INLINE_FUNCTION bool is_open() const { return closure.kind == Closure::Kind::open; }
  KOKKOS_INLINE_FUNCTION Vec3 velocity(double grip) const {
    return given - (1 - grip) * perpendicular_part(lag, normal);
  }

  /// The force of the boundary on the cell, over the viscosity.
  KOKKOS_INLINE_FUNCTION Vec3 strain(double grip) const {
    // The velocity does not change along the normal of an open face, so only the shear of its transposed part is left.
    if (is_open()) return perpendicular_part(transposed_part(gradient, face.area), normal);
    return gripped(closure.is_uniform ? pull : pull + transposed_part(gradient, face.area), grip);
  }
  KOKKOS_INLINE_FUNCTION double rate(double grip) const {
    const Vec3 across = gripped(pull, grip) / norm(face.area);
    if (closure.is_uniform) return shear_rate(outer(across, normal));
    // On a plane of symmetry, the normal velocity is 0 all along the face.
    const Vec3 tilt = closure.kind == Closure::Kind::symmetry ? perpendicular_part(normal * gradient, normal) : Vec3();
    return shear_rate(gradient + outer(across - gradient * normal, normal) - outer(normal, tilt));
  }

  const fv::Face& face;
  const Closure& closure;
  const Mat3& gradient;
  Vec3 normal;
  Vec3 given;  ///< the boundary's own velocity
  Vec3 lag;    ///< that, less the melt's at the depth of the cell's centre
  Vec3 pull;   ///< the velocity's normal derivative without slip, times the area
  double pressure = 0;
  double pressure_jump = 0;

 private:
  KOKKOS_INLINE_FUNCTION Vec3 gripped(const Vec3& force, double grip) const {
    return force - (1 - grip) * perpendicular_part(force, normal);
  }
};

}  // namespace sprue::flow
