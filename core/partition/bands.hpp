#pragma once

#include <vector>

#include "core/mesh/shape.hpp"

namespace sprue {

/// Classes of cells that are busy at different times, in that order. Each rank gets its share of every band.
struct Bands {
  int count = 1;
  PerShape<std::vector<int>> of_cell;  ///< not used with a single band
};

}  // namespace sprue
