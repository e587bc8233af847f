#pragma once

#include "linalg/sparse/matrix.hpp"

namespace sprue::linalg {

/// Collective. For each place in the layout, the lowest number that it is connected to through the matrix's pattern,
/// which must be symmetric.
Out<GlobalIndex> connected_components(const Matrix& a);

}  // namespace sprue::linalg
