#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include "core/base/vec3.hpp"

namespace sprue {

/// A box along the axes. It starts out holding nothing.
struct Bounds {
  static constexpr double far = std::numeric_limits<double>::infinity();

  Vec3 low{far, far, far};
  Vec3 high{-far, -far, -far};

  void include(const Vec3& point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
  }
  Vec3 size() const { return high - low; }
  double longest_side() const { return std::max({size().x, size().y, size().z}); }
  int longest_axis() const { return size().x == longest_side() ? 0 : size().y == longest_side() ? 1 : 2; }
  /// 0 from a point inside.
  double distance_to(const Vec3& point) const {
    const auto off = [&](int axis) { return std::max({low[axis] - point[axis], point[axis] - high[axis], 0.0}); };
    return norm({off(0), off(1), off(2)});
  }
  bool meets(const Bounds& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y &&
           low.z <= other.high.z && other.low.z <= high.z;
  }
};

inline Bounds bounds_of(const std::vector<Vec3>& points) {
  Bounds bounds;
  for (const Vec3& point : points) bounds.include(point);
  return bounds;
}

/// The smallest box that holds a ball.
inline Bounds bounds_around(const Vec3& centre, double radius) {
  const Vec3 reach{radius, radius, radius};
  return {centre - reach, centre + reach};
}

}  // namespace sprue
