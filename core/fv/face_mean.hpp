#pragma once

#include <vector>

#include "core/input/expression.hpp"

namespace sprue::fv {

/// The mean of a formula over a line, a triangle or a flat quadrilateral: exact for a parabola, and taken inside.
double face_mean(const Expression& formula, const std::vector<Vec3>& corners);

}  // namespace sprue::fv
