#pragma once

// A Matrix as a kernel sees it. Its unknowns are doubles at a width of 1, and Vec3 at a width of 3.

#include "core/device/records.hpp"
#include "linalg/sparse/matrix.hpp"

namespace sprue::linalg {

struct Rows {
  explicit Rows(const Matrix& a) : csr(a.local), blocks(a.blocks.value_or(In<Mat3>())) {}

  Csr csr;
  In<Mat3> blocks;

  KOKKOS_INLINE_FUNCTION double times(Index row, const In<double>& x) const { return csr.row_times(row, x); }
  KOKKOS_INLINE_FUNCTION Vec3 times(Index row, const In<Vec3>& x) const {
    const Vec3 sum = csr.row_times(row, x);
    return size_of(blocks) > 0 ? sum + blocks(row) * x(row) : sum;
  }
};

/// Calls `work` with a value of the type of the unknowns.
template <class Work>
void with_unknown(int width, const Work& work) {
  if (width == 1)
    work(0.0);
  else
    work(Vec3());
}

}  // namespace sprue::linalg
