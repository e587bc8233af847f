#pragma once

#include <vector>

#include "core/base/types.hpp"

namespace sprue::linalg {

/// The inverse of a small square matrix on the host. Both are given column after column. Where the matrix is singular
/// to rounding, the result still gives a solution for each load that has one.
std::vector<double> general_inverse(const std::vector<double>& values, Index size);

}  // namespace sprue::linalg
