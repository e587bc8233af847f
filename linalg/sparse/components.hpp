#pragma once

#include "linalg/sparse/matrix.hpp"

namespace sprue::linalg {

/// Collective. For each place in the layout, the lowest number that it is connected to through the matrix's pattern,
/// which must be symmetric. With `is_member`, a flag for each place, only members are connected.
Out<GlobalIndex> connected_components(const Matrix& a, const In<Flag>& is_member = {});

/// Collective. Whether each place in the layout is so connected to a seed. `is_seed` covers the owned ones.
Out<Flag> connected_to(const Matrix& a, const In<Flag>& is_member, const In<Flag>& is_seed);

}  // namespace sprue::linalg
