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
