#pragma once

#include <cmath>

#include "core/base/types.hpp"

namespace sprue {

/// A position or a direction, on the host and in kernels.
struct Vec3 {
  double x = 0;
  double y = 0;
  double z = 0;

  SPRUE_PORTABLE double operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
  SPRUE_PORTABLE double& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
};

SPRUE_PORTABLE Vec3 operator+(const Vec3& a, const Vec3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
SPRUE_PORTABLE Vec3 operator-(const Vec3& a, const Vec3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
SPRUE_PORTABLE Vec3 operator*(double s, const Vec3& a) { return {s * a.x, s * a.y, s * a.z}; }
SPRUE_PORTABLE Vec3 operator/(const Vec3& a, double s) { return {a.x / s, a.y / s, a.z / s}; }
SPRUE_PORTABLE Vec3& operator+=(Vec3& a, const Vec3& b) { return a = a + b; }

SPRUE_PORTABLE double dot(const Vec3& a, const Vec3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
SPRUE_PORTABLE Vec3 cross(const Vec3& a, const Vec3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
SPRUE_PORTABLE double norm(const Vec3& a) { return std::sqrt(dot(a, a)); }
SPRUE_PORTABLE Vec3 normalized(const Vec3& a) { return a / norm(a); }

/// The part of `a` at right angles to the unit vector `normal`.
SPRUE_PORTABLE Vec3 perpendicular_part(const Vec3& a, const Vec3& normal) { return a - dot(a, normal) * normal; }

}  // namespace sprue
