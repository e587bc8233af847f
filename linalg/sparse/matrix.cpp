#include "linalg/sparse/matrix.hpp"

#include "linalg/sparse/rows.hpp"

namespace sprue::linalg {
namespace {

template <class T>
void local_residual(const Rows& a, const In<T>& b, const In<T>& x, const Out<T>& r) {
  Kokkos::parallel_for(
      "sprue::sparse::residual", Range(0, a.csr.rows()),
      KOKKOS_LAMBDA(Index row) { r(row) = b(row) - a.times(row, x); });
}

void multiply_vectors(const Rows& a, const In<Vec3>& x, const Out<Vec3>& y) {
  Kokkos::parallel_for(
      "sprue::sparse::multiply_vectors", Range(0, a.csr.rows()),
      KOKKOS_LAMBDA(Index row) { y(row) = a.times(row, x); });
}

void transfer_vectors(const Csr& a, const In<Vec3>& x, bool adds, const Out<Vec3>& y) {
  Kokkos::parallel_for(
      "sprue::sparse::transfer_vectors", Range(0, a.rows()),
      KOKKOS_LAMBDA(Index row) { y(row) = adds ? y(row) + a.row_times(row, x) : a.row_times(row, x); });
}

}  // namespace

void Matrix::apply(const Out<double>& x, const Out<double>& y) const {
  layout.update_ghosts(x, width);
  if (width == 1)
    multiply(1, local, x, 0, y);
  else
    multiply_vectors(Rows(*this), as<Vec3>(x), as<Vec3>(y));
}

void Matrix::residual(const In<double>& b, const Out<double>& x, const Out<double>& r) const {
  layout.update_ghosts(x, width);
  with_unknown(width, [&](auto unknown) {
    using T = decltype(unknown);
    local_residual<T>(Rows(*this), as<T>(b), as<T>(x), as<T>(r));
  });
}

void transfer(const Csr& a, int width, const In<double>& x, bool adds, const Out<double>& y) {
  if (width == 1)
    multiply(1, a, x, adds ? 1 : 0, y);
  else
    transfer_vectors(a, as<Vec3>(x), adds, as<Vec3>(y));
}

}  // namespace sprue::linalg
