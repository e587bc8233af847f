#pragma once

#include "linalg/sparse/csr.hpp"

namespace sprue::linalg {

/// Forms products of sparse matrices in one pass, and allocates only when a product outgrows those before it.
/// Multigrid is rebuilt for every wet set, where Kokkos Kernels' SpGEMM would pay for a symbolic pass and a set of
/// allocations each time. The result is the same on every backend.
class SparseProduct {
 public:
  /// a times b. Each column of `a` is a row of `b`, whose own columns may be any numbers from 0.
  Csr operator()(const Csr& a, const Csr& b, CsrStore& store);

 private:
  Scratch<Index> keys_{"sprue::sparse::product_keys"};
  Scratch<double> sums_{"sprue::sparse::product_sums"};
};

/// The columns of `a` from `first` to `first + count`, as rows whose columns ascend.
Csr transpose(const Csr& a, Index first, Index count, CsrStore& store, Scratch<Index>& work);

}  // namespace sprue::linalg
