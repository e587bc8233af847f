#pragma once

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "core/mesh/elements.hpp"

namespace sprue {

/// Sets of cells that grow by joining.
class Unions {
 public:
  explicit Unions(const HostMesh& mesh) : parent_(mesh.cell_count()) {
    std::iota(parent_.begin(), parent_.end(), 0);
    Index count = 0;
    for (const Shape shape : mesh.cell_shapes())
      first_[shape] = std::exchange(count, count + mesh.blocks[shape].size());
  }

  /// The number, among all cells, of the first in its set.
  Index root(Element cell) {
    Index at = first_[cell.shape] + cell.index;
    while (parent_[at] != at) at = parent_[at] = parent_[parent_[at]];
    return at;
  }

  void join(Element a, Element b) {
    const auto [lower, higher] = std::minmax({root(a), root(b)});
    parent_[higher] = lower;
  }

 private:
  PerShape<Index> first_;
  std::vector<Index> parent_;
};

}  // namespace sprue
