#pragma once

#include <vector>

#include "core/results/archive.hpp"

namespace sprue {

/// Estimates the error that an iteration has left, from how fast its changes shrink. A residual cannot tell that:
/// it falls long before a slow iteration has settled.
class Settling {
 public:
  /// Takes the relative change of one more iteration, and returns the error. That is infinite until it can be told.
  double after(double change);
  /// An iteration that has lost its hints shrinks at another rate, so these are a hint too.
  void keep(Archive& archive) { archive.hint_list("settling", changes_); }

 private:
  std::vector<double> changes_;
};

}  // namespace sprue
