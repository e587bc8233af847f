#pragma once

#include <functional>
#include <vector>

#include "linalg/sparse/matrix.hpp"

namespace sprue::test {

/// The conductance between two neighbouring points of a square grid, by their numbers. At 0 they are not coupled.
using Conductance = std::function<double(GlobalIndex, GlobalIndex)>;

/// The five-point matrix on n by n points, numbered row after row and spread evenly over the world's ranks.
struct Grid {
  /// Each point of the first column also leaks to ground with the conductance `leak`.
  Grid(Index n, const Conductance& conductance, double leak = 1);

  linalg::Matrix matrix() const { return {layout, rows.finished()}; }
  /// An array with room for the ghosts, and `value` of each entry's global number in it.
  Out<double> field(const std::function<double(GlobalIndex)>& value) const;
  /// Of every place in the layout.
  std::vector<GlobalIndex> numbers() const;

  linalg::CsrDraft rows;
  Layout layout;
};

inline double uniform(GlobalIndex /*a*/, GlobalIndex /*b*/) { return 1; }

}  // namespace sprue::test
