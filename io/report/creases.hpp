#pragma once

#include "io/report/picture.hpp"

namespace sprue::report {

/// The edges of `triangles` that a drawing would show: free ones, sharp ones, and those where sheets meet.
/// A triangle whose row is `none` only tells its neighbours that the surface goes on.
Elements creases_of(const Elements& triangles, const std::vector<Vec3>& positions);

}  // namespace sprue::report
