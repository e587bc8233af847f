#pragma once

#include <vector>

namespace sprue {

/// Estimates the error that an iteration has left, from how fast its changes shrink. A residual cannot tell that:
/// it falls long before a slow iteration has settled.
class Settling {
 public:
  /// Takes the relative change of one more iteration, and returns the error. That is infinite until it can be told.
  double after(double change);

 private:
  std::vector<double> changes_;
};

}  // namespace sprue
