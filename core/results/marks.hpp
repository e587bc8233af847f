#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/base/vec3.hpp"

namespace sprue {

/// A place on the part that a picture of it should point out.
struct Mark {
  enum class Kind : std::uint8_t { gate, vent, sensor, dry_spot, channel, inlet, outlet, zone };

  Kind kind = Kind::sensor;
  std::string name;
  /// One point; or for a zone, two opposite corners of a box or the corners of a polygon.
  std::vector<Vec3> points = {};
  /// In place of points, the group of the mesh that it lies on.
  std::string group = {};
};

}  // namespace sprue
