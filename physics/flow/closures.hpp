#pragma once

// The conditions of a deck's boundaries, face by face.

#include "core/fv/mesh.hpp"
#include "physics/flow/case.hpp"

namespace sprue::flow {

struct Closure {
  /// An open face has a given pressure. The melt enters through a fed one, and sticks to a wall.
  enum class Kind : std::uint8_t { open, fed, wall, slip, symmetry };

  Kind kind = Kind::wall;
  bool is_uniform = false;  ///< the velocity on it is the same on the faces round it
  Vec3 velocity = {};
  double pressure = 0;
  Slip slip = {};
};

struct Closures {
  /// Collective. In a mesh without an opening, given velocities that do not cancel are an InputError.
  Closures(const Case& setup, const fv::Mesh& mesh);

  In<Closure> faces;

  // These are of the whole mesh.
  bool is_sealed = false;  ///< nothing gives the pressure its level
  bool has_slip = false;
  bool has_sliding = false;   ///< slip or symmetry
  double pressure_level = 0;  ///< Pa: the lowest that is given
  double pressure_push = 0;   ///< N: what the pressures above that exert on their faces
  double speed = 0;           ///< m/s: the mean of the faces that move
  double wall_area = 0;       ///< m^2: of the walls, or if there are none of the whole boundary
};

}  // namespace sprue::flow
