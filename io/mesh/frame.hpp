#pragma once

// Local coordinate systems, as Nastran and Abaqus files have them. Angles are in degrees, as there.

#include <optional>

#include "core/base/vec3.hpp"

namespace sprue::io {

/// Right-handed axes of unit length.
struct Frame {
  Vec3 origin = {};
  Vec3 x = {1, 0, 0};
  Vec3 y = {0, 1, 0};
  Vec3 z = {0, 0, 1};

  Vec3 to_global(const Vec3& local) const { return origin + local.x * x + local.y * y + local.z * z; }
};

/// The frame whose x axis passes through `on_x`, with `in_xy` on the side of +y. Nothing if the three are in line.
inline std::optional<Frame> frame_through(const Vec3& origin, const Vec3& on_x, const Vec3& in_xy) {
  constexpr double rounding = 1e-10;
  const Vec3 normal = cross(on_x - origin, in_xy - origin);
  if (!(norm(normal) > rounding * norm(on_x - origin) * norm(in_xy - origin))) return std::nullopt;
  const Vec3 x = normalized(on_x - origin);
  const Vec3 z = normalized(normal);
  return Frame{origin, x, cross(z, x), z};
}

constexpr double radians(double degrees) { return degrees * pi / 180; }

/// From radius, azimuth and height.
inline Vec3 from_cylindrical(const Vec3& p) {
  return {p.x * std::cos(radians(p.y)), p.x * std::sin(radians(p.y)), p.z};
}

/// From radius, angle to the z axis and azimuth.
inline Vec3 from_spherical(const Vec3& p) {
  return from_cylindrical({p.x * std::sin(radians(p.y)), p.z, p.x * std::cos(radians(p.y))});
}

/// `vector` turned right-handedly about the unit vector `axis`.
inline Vec3 rotated(const Vec3& vector, const Vec3& axis, double degrees) {
  const Vec3 across = perpendicular_part(vector, axis);
  return vector - across + std::cos(radians(degrees)) * across + std::sin(radians(degrees)) * cross(axis, across);
}

}  // namespace sprue::io
