#include "physics/laminate/curve.hpp"

#include <algorithm>
#include <tuple>

#include "core/mesh/bounds.hpp"

namespace sprue::laminate {

std::vector<Segment> segments_of(const std::vector<Vec3>& path) {
  std::vector<Segment> segments;
  for (std::size_t k = 1; k < path.size(); ++k) segments.push_back({path[k - 1], path[k]});
  return segments;
}

std::vector<Segment> segments_of(const HostMesh& mesh, const Group& group, Index owned) {
  std::vector<Segment> segments;
  for (const Index line : group.members[Shape::line]) {
    const Index* ends = mesh.corners(Shape::line, line);
    const int first = mesh.node_tags[ends[0]] < mesh.node_tags[ends[1]] ? 0 : 1;
    if (ends[first] < owned) segments.push_back({mesh.points[ends[first]], mesh.points[ends[1 - first]]});
  }
  return segments;
}

double length_of(const std::vector<Vec3>& path) {
  double length = 0;
  for (const Segment& segment : segments_of(path)) length += segment.length();
  return length;
}

Curve::Curve(std::vector<Segment> pieces) : segments(std::move(pieces)) {
  Bounds whole;
  for (const Segment& segment : segments) whole.include(segment.from);
  int axis = 0;
  while (axis < 2 && whole.size()[axis] < whole.longest_side()) ++axis;
  const auto key = [axis](const Segment& s) {
    return std::tuple(s.from[axis], s.from.x, s.from.y, s.from.z, s.to.x, s.to.y, s.to.z);
  };
  std::sort(segments.begin(), segments.end(), [&](const Segment& a, const Segment& b) { return key(a) < key(b); });

  const Index count = count_of(segments);
  const auto run = static_cast<Index>(std::sqrt(count)) + 1;
  for (Index first = 0; first < count; first += run) {
    const Index end = std::min(first + run, count);
    Bounds bounds;
    for (Index k = first; k < end; ++k) {
      bounds.include(segments[k].from);
      bounds.include(segments[k].to);
    }
    stretches.push_back({bounds.low + bounds.size() / 2, 0.501 * norm(bounds.size()), first, end});
  }
}

}  // namespace sprue::laminate
