#pragma once

#include <vector>

#include "core/base/types.hpp"

namespace sprue::linalg {

/// A small symmetric, positive semi-definite matrix on the host.
class SmallSymmetric {
 public:
  explicit SmallSymmetric(Index size) : size_(size), values_(static_cast<Offset>(size) * size) {}

  Index size() const { return size_; }
  double& operator()(Index row, Index column) { return values_[static_cast<Offset>(row) * size_ + column]; }

  /// A solution of A x = b. Where A is singular to rounding, x has nothing of the singular directions.
  std::vector<double> solve(const std::vector<double>& b) const;
  /// The matrix that `solve` applies, row after row.
  std::vector<double> inverse() const;

 private:
  Index size_;
  std::vector<double> values_;
};

}  // namespace sprue::linalg
