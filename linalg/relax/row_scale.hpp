#pragma once

#include <cstdint>

#include "linalg/sparse/matrix.hpp"

namespace sprue::linalg {

/// The inverse of a diagonal that stands in for a matrix, with the matrix's blocks if it has any.
struct RowScale {
  In<double> numbers;
  In<Mat3> blocks;
  int width = 1;

  KOKKOS_INLINE_FUNCTION double times(Index row, double r) const { return numbers(row) * r; }
  KOKKOS_INLINE_FUNCTION Vec3 times(Index row, const Vec3& r) const {
    return size_of(blocks) > 0 ? blocks(row) * r : numbers(row) * r;
  }

  /// z = weight * scale * r, on the owned rows.
  void apply(double weight, const In<double>& r, const Out<double>& z) const;
};

/// Room for one RowScale.
class RowScaleStore {
 public:
  enum class From : std::uint8_t { diagonal, sum_of_magnitudes };

  RowScale invert(const Matrix& a, From from);

 private:
  Scratch<double> numbers_{"sprue::relax::row_scale"};
  Scratch<Mat3> blocks_{"sprue::relax::block_scale"};
};

}  // namespace sprue::linalg
