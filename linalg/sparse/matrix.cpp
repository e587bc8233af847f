#include "linalg/sparse/matrix.hpp"

namespace sprue::linalg {
namespace {

void local_residual(const Csr& a, const In<double>& b, const In<double>& x, const Out<double>& r) {
  Kokkos::parallel_for(
      "sprue::sparse::residual", Range(0, a.rows()),
      KOKKOS_LAMBDA(Index row) { r(row) = b(row) - a.row_times(row, x); });
}

}  // namespace

void Matrix::residual(const In<double>& b, const Out<double>& x, const Out<double>& r) const {
  layout.update_ghosts(x);
  local_residual(local, b, x, r);
}

}  // namespace sprue::linalg
