#pragma once

// Curves of straight segments, which channels and fibres follow.

#include <vector>

#include "core/mesh/host_mesh.hpp"

namespace sprue::laminate {

struct Segment {
  Vec3 from;
  Vec3 to;

  SPRUE_PORTABLE double length() const { return norm(to - from); }
  SPRUE_PORTABLE Vec3 tangent() const { return normalized(to - from); }
  SPRUE_PORTABLE Vec3 nearest_to(const Vec3& point) const {
    const double share = dot(point - from, to - from) / dot(to - from, to - from);
    return share <= 0 ? from : share >= 1 ? to : from + share * (to - from);
  }
  SPRUE_PORTABLE double distance_to(const Vec3& point) const { return norm(point - nearest_to(point)); }
};

/// A run of segments, and a ball that holds them.
struct Stretch {
  Vec3 centre;
  double radius = 0;
  Index first = 0;
  Index end = 0;
};

std::vector<Segment> segments_of(const std::vector<Vec3>& path);
/// Of the group's lines whose end with the lower tag is below `owned`, so that over all ranks each comes once.
std::vector<Segment> segments_of(const HostMesh& mesh, const Group& group, Index owned);
double length_of(const std::vector<Vec3>& path);

/// Segments in stretches, so that a search can pass most of them by. Their order does not depend on the given one.
struct Curve {
  explicit Curve(std::vector<Segment> pieces);

  std::vector<Segment> segments;
  std::vector<Stretch> stretches;
};

/// The unit tangent, of either sign, at the point of a Curve that is nearest to `point`. At a corner it is the mean.
SPRUE_PORTABLE Vec3 tangent_near(const Segment* segments, const Stretch* stretches, Index stretch_count,
                                 const Vec3& point) {
  constexpr double tie = 1 + 1e-12;
  double reach = 1e300;
  for (Index s = 0; s < stretch_count; ++s)
    reach = std::fmin(reach, segments[stretches[s].first].distance_to(point) * tie);
  double least = 1e300;
  Vec3 sum;
  for (Index s = 0; s < stretch_count; ++s) {
    if (norm(point - stretches[s].centre) > (std::fmin(reach, least) + stretches[s].radius) * tie) continue;
    for (Index k = stretches[s].first; k < stretches[s].end; ++k) {
      const double distance = segments[k].distance_to(point);
      if (distance > least * tie) continue;
      if (distance * tie < least) sum = {};
      least = std::fmin(least, distance);
      const Vec3 tangent = segments[k].tangent();
      sum += (dot(sum, tangent) < 0 ? -1 : 1) * tangent;
    }
  }
  return normalized(sum);
}

}  // namespace sprue::laminate
