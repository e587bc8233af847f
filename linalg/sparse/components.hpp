#pragma once

#include "linalg/sparse/matrix.hpp"

namespace sprue::linalg {

/// Collective. For each place in the layout, the lowest number that it is connected to through the matrix's pattern,
/// which must be symmetric. With `is_member`, a flag for each place, only members are connected.
Out<GlobalIndex> connected_components(const Matrix& a, const In<Flag>& is_member = {});

}  // namespace sprue::linalg
