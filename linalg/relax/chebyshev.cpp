#include "linalg/relax/chebyshev.hpp"

#include "linalg/relax/jacobi.hpp"

namespace sprue::linalg {
namespace {

// The polynomial damps the eigenvalues from here to 1, and leaves the lower ones to the coarser levels.
constexpr double lowest_damped = 0.15;

In<double> invert_magnitudes(const Csr& a, const Out<double>& inverse) {
  Kokkos::parallel_for(
      "sprue::relax::invert_magnitudes", Range(0, a.rows()), KOKKOS_LAMBDA(Index row) {
        double sum = 0;
        for (Offset k = a.starts(row); k < a.starts(row + 1); ++k) sum += std::fabs(a.values(k));
        inverse(row) = sum > 0 ? 1 / sum : 0;
      });
  return inverse;
}

// next = of_x x + of_next next + of_residual scale (b - A x). `next` holds the iterate before x, if of_next is not 0.
struct Weights {
  double of_x;
  double of_next;
  double of_residual;
};

void step(const Csr& a, const In<double>& scale, const In<double>& b, const Weights& weights, const In<double>& x,
          const Out<double>& next) {
  Kokkos::parallel_for(
      "sprue::relax::chebyshev", Range(0, a.rows()), KOKKOS_LAMBDA(Index row) {
        const double older = weights.of_next == 0 ? 0 : weights.of_next * next(row);
        next(row) = weights.of_x * x(row) + older + weights.of_residual * scale(row) * (b(row) - a.row_times(row, x));
      });
}

}  // namespace

void Chebyshev::set_up(const Matrix& a) {
  a_ = a;
  scale_ = invert_magnitudes(a.local, scale_room_.take(a.rows()));
  other_ = other_room_.take(a.layout.size());
}

// The three-term recurrence, with the iterates taking turns in x and one other array. An even degree ends in x.
void Chebyshev::smooth(const In<double>& b, const Out<double>& x, bool from_zero) {
  const double middle = (1 + lowest_damped) / 2;
  const double half_width = (1 - lowest_damped) / 2;
  const Out<double>* now = &x;
  const Out<double>* next = &other_;
  double ratio = half_width / middle;
  for (int k = 0; k < degree_; ++k, std::swap(now, next)) {
    if (k == 0 && from_zero) {
      scale_rows(1 / middle, scale_, b, *next);
      continue;
    }
    Weights weights{1, 0, 1 / middle};
    if (k > 0) {
      const double last_ratio = std::exchange(ratio, 1 / (2 * middle / half_width - ratio));
      const double momentum = ratio * last_ratio;
      weights = {1 + momentum, k == 1 && from_zero ? 0 : -momentum, 2 * ratio / half_width};
    }
    a_->layout.update_ghosts(*now);
    step(a_->local, scale_, b, weights, *now, *next);
  }
  if (now != &x) copy(head(other_, a_->rows()), x);
}

}  // namespace sprue::linalg
