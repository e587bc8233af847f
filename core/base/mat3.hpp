#pragma once

#include "core/base/vec3.hpp"

namespace sprue {

/// A 3 by 3 matrix, as its rows. In the gradient of a vector, each row is the gradient of one component.
struct Mat3 {
  Vec3 x;
  Vec3 y;
  Vec3 z;

  SPRUE_PORTABLE const Vec3& operator[](int row) const { return row == 0 ? x : row == 1 ? y : z; }
};

SPRUE_PORTABLE Mat3 operator+(const Mat3& a, const Mat3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
SPRUE_PORTABLE Mat3 operator-(const Mat3& a, const Mat3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
SPRUE_PORTABLE Mat3 operator*(double s, const Mat3& a) { return {s * a.x, s * a.y, s * a.z}; }
SPRUE_PORTABLE Mat3& operator+=(Mat3& a, const Mat3& b) { return a = a + b; }

SPRUE_PORTABLE Vec3 operator*(const Mat3& a, const Vec3& v) { return {dot(a.x, v), dot(a.y, v), dot(a.z, v)}; }
SPRUE_PORTABLE Vec3 operator*(const Vec3& v, const Mat3& a) { return v.x * a.x + v.y * a.y + v.z * a.z; }
SPRUE_PORTABLE Mat3 operator*(const Mat3& a, const Mat3& b) { return {a.x * b, a.y * b, a.z * b}; }

SPRUE_PORTABLE Mat3 identity_times(double s) { return {{s, 0, 0}, {0, s, 0}, {0, 0, s}}; }
SPRUE_PORTABLE Mat3 outer(const Vec3& a, const Vec3& b) { return {a.x * b, a.y * b, a.z * b}; }
SPRUE_PORTABLE Mat3 transposed(const Mat3& a) {
  return {{a.x.x, a.y.x, a.z.x}, {a.x.y, a.y.y, a.z.y}, {a.x.z, a.y.z, a.z.z}};
}
SPRUE_PORTABLE double trace(const Mat3& a) { return a.x.x + a.y.y + a.z.z; }
/// The sum of the products of like entries.
SPRUE_PORTABLE double contract(const Mat3& a, const Mat3& b) { return dot(a.x, b.x) + dot(a.y, b.y) + dot(a.z, b.z); }

/// Not finite for a singular matrix.
SPRUE_PORTABLE Mat3 inverse(const Mat3& a) {
  const Mat3 cofactors{cross(a.y, a.z), cross(a.z, a.x), cross(a.x, a.y)};
  return 1 / dot(a.x, cofactors.x) * transposed(cofactors);
}

}  // namespace sprue
