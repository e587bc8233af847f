#include "linalg/relax/jacobi.hpp"

namespace sprue::linalg {
namespace {

In<double> invert_diagonal(const Csr& a, const Out<double>& inverse) {
  Kokkos::parallel_for(
      "sprue::relax::invert_diagonal", Range(0, a.rows()), KOKKOS_LAMBDA(Index row) {
        inverse(row) = 0;
        for (Offset k = a.starts(row); k < a.starts(row + 1); ++k)
          if (a.columns(k) == row) inverse(row) = 1 / a.values(k);
      });
  return inverse;
}

}  // namespace

void Jacobi::set_up(const Matrix& a) { inverse_diagonal_ = invert_diagonal(a.local, room_.take(a.rows())); }

void Jacobi::apply(const In<double>& r, const Out<double>& z) { scale_rows(1, inverse_diagonal_, r, z); }

void scale_rows(double weight, const In<double>& scale, const In<double>& r, const Out<double>& z) {
  Kokkos::parallel_for(
      "sprue::relax::scale_rows", Range(0, size_of(scale)),
      KOKKOS_LAMBDA(Index i) { z(i) = weight * scale(i) * r(i); });
}

}  // namespace sprue::linalg
