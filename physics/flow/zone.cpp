#include "physics/flow/zone.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/mesh/bounds.hpp"

namespace sprue::flow {
namespace {

// A line, or a triangle and whatever clipping leaves of it.
using Outline = std::vector<Vec3>;

// Normal to a flat outline, and as long as its area.
Vec3 area_vector(const Outline& outline) {
  Vec3 sum;
  for (std::size_t k = 2; k < outline.size(); ++k) sum += cross(outline[k - 1] - outline[0], outline[k] - outline[0]);
  return sum / 2;
}

double size_of(const Outline& outline, bool is_line) {
  return is_line ? norm(bounds_of(outline).size()) : norm(area_vector(outline));
}

// Sutherland and Hodgman's clipping: the part of `outline` whose `height` is not negative.
template <class Height>
Outline clipped(const Outline& outline, const Height& height) {
  Outline kept;
  for (std::size_t k = 0; k < outline.size(); ++k) {
    const Vec3& from = outline[k];
    const Vec3& to = outline[(k + 1) % outline.size()];
    const double first = height(from);
    const double second = height(to);
    if (first >= 0) kept.push_back(from);
    if ((first >= 0) != (second >= 0)) kept.push_back(from + first / (first - second) * (to - from));
  }
  return kept;
}

double size_in_box(const Bounds& box, const Outline& simplex) {
  const Bounds own = bounds_of(simplex);
  // Rounding must not decide whether a box holds a face that lies in one of its own.
  const double slack = 1e-3 * own.longest_side();
  Outline inside = simplex;
  for (int axis = 0; axis < 3; ++axis) {
    if (own.size()[axis] <= slack) {
      if (own.high[axis] < box.low[axis] - slack || own.low[axis] > box.high[axis] + slack) return 0;
      continue;
    }
    inside = clipped(inside, [&](const Vec3& p) { return p[axis] - box.low[axis]; });
    inside = clipped(inside, [&](const Vec3& p) { return box.high[axis] - p[axis]; });
  }
  return inside.empty() ? 0 : size_of(inside, simplex.size() == 2);
}

// A fan of triangles covers even a concave polygon once, if those that turn the other way count against it.
double size_in_prism(const Outline& polygon, const Vec3& axis, const Outline& simplex) {
  double size = 0;
  for (std::size_t k = 2; k < polygon.size(); ++k) {
    const Outline blade{polygon[0], polygon[k - 1], polygon[k]};
    const double turn = std::copysign(1.0, dot(area_vector(blade), axis));
    if (norm(area_vector(blade)) <= 1e-12 * std::pow(bounds_of(blade).longest_side(), 2)) continue;
    Outline inside = simplex;
    for (int edge = 0; edge < 3; ++edge) {
      const Vec3 inward = turn * cross(axis, blade[(edge + 1) % 3] - blade[edge]);
      inside = clipped(inside, [&](const Vec3& p) { return dot(p - blade[edge], inward); });
    }
    if (!inside.empty()) size += turn * size_of(inside, simplex.size() == 2);
  }
  return size;
}

double size_in_polygon(const Outline& polygon, const Outline& simplex) {
  const Vec3 axis = normalized(area_vector(polygon));
  const Vec3 normal = simplex.size() == 2 ? cross(axis, simplex[1] - simplex[0]) : area_vector(simplex);
  if (norm(normal) == 0 || std::abs(dot(normalized(normal), axis)) > 1e-3) return size_in_prism(polygon, axis, simplex);
  // Seen edge on, the face may lie on a side of the polygon or of its fan. Just beside that, it is clearly in or out.
  const Vec3 nudge = 1e-6 * bounds_of(simplex).longest_side() * normalized(normal);
  const auto size_at = [&](const Vec3& shift) {
    Outline moved = simplex;
    for (Vec3& point : moved) point += shift;
    return size_in_prism(polygon, axis, moved);
  };
  return std::max(size_at(nudge), size_at(-1 * nudge));
}

bool sides_cross(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
  const auto parts = [](const Vec3& from, const Vec3& to, const Vec3& p, const Vec3& q) {
    const Vec3 along = to - from;
    return dot(cross(along, p - from), cross(along, q - from)) < -1e-18 * dot(along, along) * dot(q - p, q - p);
  };
  return parts(a, b, c, d) && parts(c, d, a, b);
}

}  // namespace

double share_in(const Zone& zone, const std::vector<Vec3>& face_corners) {
  std::vector<Outline> simplices{face_corners};
  if (face_corners.size() == 4)
    simplices = {{face_corners[0], face_corners[1], face_corners[2]},
                 {face_corners[0], face_corners[2], face_corners[3]}};
  double whole = 0;
  double inside = 0;
  for (const Outline& simplex : simplices) {
    whole += size_of(simplex, simplex.size() == 2);
    inside += zone.corners.size() == 2 ? size_in_box(bounds_of(zone.corners), simplex)
                                       : size_in_polygon(zone.corners, simplex);
  }
  return whole > 0 ? std::clamp(inside / whole, 0.0, 1.0) : 0;
}

void check_polygon(const std::vector<Vec3>& corners, const Place& place) {
  const std::size_t count = corners.size();
  for (std::size_t j = 2; j < count; ++j)
    for (std::size_t i = 0; i + 1 < j; ++i)
      if (sides_cross(corners[i], corners[i + 1], corners[j], corners[(j + 1) % count]))
        throw InputError(place,
                         fmt::format("its sides from {} and from {} cross", words::position(corners[i]),
                                     words::position(corners[j])),
                         "List the corners in order round a flat outline.");
  const double size = bounds_of(corners).longest_side();
  const Vec3 area = area_vector(corners);
  if (norm(area) <= 1e-9 * size * size)
    throw InputError(place, "its corners lie on one line", "Give an outline that has an area, or a box.");
  for (const Vec3& corner : corners)
    if (std::abs(dot(corner - corners[0], normalized(area))) > 1e-2 * size)
      throw InputError(place, "its corners do not lie in one plane",
                       "Give a flat outline, with two coordinates for every corner or three.");
}

}  // namespace sprue::flow
