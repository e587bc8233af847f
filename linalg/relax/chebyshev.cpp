#include "linalg/relax/chebyshev.hpp"

#include "linalg/relax/chebyshev_recurrence.hpp"
#include "linalg/sparse/rows.hpp"
#include "linalg/sparse/sweep.hpp"

namespace sprue::linalg {
namespace {

constexpr double lowest_damped = 0.15;
// With convection the eigenvalues fill a disc, whose polynomial is a power: Jacobi steps of this weight. It needs a
// higher degree, and an even one saves a copy.
constexpr double weight_on_disc = 1.5;
constexpr int degree_on_disc(int degree) { return 2 * (degree / 2 + 1); }

// `next` holds the older iterate, if that has a weight.
template <class T>
void step(const Matrix& a, const RowScale& scale, const T* b, const SmoothingStep& weights, const Out<T>& x, T* next) {
  const T* now = x.data();
  sweep(
      a.for_products(), a.layout, x, KOKKOS_LAMBDA(Index row, const T& sum) {
        const T older = weights.of_older == 0 ? T() : weights.of_older * next[row];
        next[row] = weights.of_x * now[row] + older + weights.of_residual * scale.times(row, b[row] - sum);
      });
}

}  // namespace

void Chebyshev::set_up(const Matrix& a) {
  a_ = a;
  scale_ = scale_store_.invert(a, RowScaleStore::From::sum_of_magnitudes);
  other_ = other_room_.take(a.unknowns_with_ghosts());
}

// The three-term recurrence, with the iterates taking turns in x and one other array. An even degree ends in x.
void Chebyshev::smooth(const In<double>& b, const Out<double>& x, bool from_zero) {
  ChebyshevRecurrence recurrence(lowest_damped, from_zero);
  const int degree = a_->is_symmetric ? degree_ : degree_on_disc(degree_);
  const Out<double>* now = &x;
  const Out<double>* next = &other_;
  for (int k = 0; k < degree; ++k, std::swap(now, next)) {
    const SmoothingStep weights = a_->is_symmetric ? recurrence.next() : SmoothingStep{1, 0, weight_on_disc};
    if (k == 0 && from_zero) {
      scale_.apply(weights.of_residual, b, *next);
      continue;
    }
    with_unknown(a_->width, [&](auto unknown) {
      using T = decltype(unknown);
      step<T>(*a_, scale_, as<T>(b).data(), weights, as<T>(*now), as<T>(*next).data());
    });
  }
  if (now != &x) copy(head(other_, a_->unknowns()), x);
}

}  // namespace sprue::linalg
