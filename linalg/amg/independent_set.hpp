#pragma once

#include "core/device/device.hpp"

namespace sprue::linalg {

/// A maximal set of vertices of a symmetric graph that are more than two links apart, ascending, by Kokkos Kernels.
/// Links to vertices beyond the graph's rows are ignored.
In<Index> distance_two_independent_set(const In<Offset>& starts, const In<Index>& links);

}  // namespace sprue::linalg
