#pragma once

#include <string>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/vec3.hpp"

namespace sprue::flow {

/// A part of an outlet whose flow is reported by itself.
struct Zone {
  std::string name;
  /// Two opposite corners of a box along the axes; or three or more of a flat polygon, which is seen along its normal.
  std::vector<Vec3> corners;
  Place place = {};
};

/// The share of a face's area that lies in the zone, from 0 to 1. The face is a line, a triangle or a quadrilateral.
double share_in(const Zone& zone, const std::vector<Vec3>& face_corners);

/// Refuses corners that do not run round a flat outline.
void check_polygon(const std::vector<Vec3>& corners, const Place& place);

}  // namespace sprue::flow
