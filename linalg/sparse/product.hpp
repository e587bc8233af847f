#pragma once

#include <cstdint>

#include "linalg/sparse/csr.hpp"

namespace sprue::linalg {

enum class ColumnOrder : std::uint8_t { any, ascending };

/// Forms products of sparse matrices in one pass, and allocates only when a product outgrows those before it.
/// Multigrid is rebuilt many times in a run, where Kokkos Kernels' SpGEMM would pay for a symbolic pass and a set of
/// allocations each time. The result is the same on every backend.
class SparseProduct {
 public:
  /// a times b. Each column of `a` is a row of `b`, whose own columns may be any numbers from 0.
  Csr operator()(const Csr& a, const Csr& b, CsrStore& store, ColumnOrder order = ColumnOrder::any);

 private:
  Scratch<Index> keys_{"sprue::sparse::product_keys"};
  Scratch<double> sums_{"sprue::sparse::product_sums"};
};

/// The columns of `a` from `first` to `first + count`, as rows whose columns ascend.
Csr transpose(const Csr& a, Index first, Index count, CsrStore& store, Scratch<Index>& work);

/// The same for the ghosts of a square matrix whose layout has so many places: a row for each, of the rows that have
/// it.
Csr ghost_columns(const Csr& a, Index places);

}  // namespace sprue::linalg
