#pragma once

#include <utility>

namespace sprue::linalg {

/// next = of_x x + of_older older + of_residual scale (b - A x), where `older` is the iterate before x.
struct SmoothingStep {
  double of_x;
  double of_older;
  double of_residual;
};

/// The steps of Chebyshev's three-term recurrence, for a spectrum that ends at 1.
class ChebyshevRecurrence {
 public:
  /// The polynomial damps the eigenvalues from `lowest` on, and leaves the others to the coarser levels.
  ChebyshevRecurrence(double lowest, bool from_zero)
      : middle_((1 + lowest) / 2), half_width_((1 - lowest) / 2), from_zero_(from_zero) {}

  SmoothingStep next() {
    if (++steps_ == 1) return {1, 0, 1 / middle_};
    const double last_ratio = std::exchange(ratio_, 1 / (2 * middle_ / half_width_ - ratio_));
    const double momentum = ratio_ * last_ratio;
    return {1 + momentum, steps_ == 2 && from_zero_ ? 0 : -momentum, 2 * ratio_ / half_width_};
  }

 private:
  double middle_;
  double half_width_;
  bool from_zero_;
  double ratio_ = half_width_ / middle_;
  int steps_ = 0;
};

}  // namespace sprue::linalg
