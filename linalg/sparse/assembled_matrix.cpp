#include "linalg/sparse/assembled_matrix.hpp"

#include "linalg/sparse/sweep.hpp"

namespace sprue::linalg {
namespace {

void add_product_of(const Arranged& a, const double* b, const double* x, double* y) {
  sweep_at_once(
      a, x, KOKKOS_LAMBDA(Index row, double sum) { y[row] = b[row] + sum; });
}

}  // namespace

void AssembledMatrix::add_product(const In<double>& b, const In<double>& x, const Out<double>& y) const {
  add_product_of(rows_.for_products(), b.data(), x.data(), y.data());
}

}  // namespace sprue::linalg
