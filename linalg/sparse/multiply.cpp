#include <KokkosSparse_CrsMatrix.hpp>
#include <KokkosSparse_spmv.hpp>

#include "linalg/sparse/csr.hpp"

namespace sprue::linalg {

void multiply(double alpha, const Csr& a, const In<double>& x, double beta, const Out<double>& y) {
  using Local = KokkosSparse::CrsMatrix<const double, const Index, Device, Kokkos::MemoryUnmanaged, const Offset>;
  if (a.rows() == 0) return;
  const Local local("", size_of(x), a.values, Local::staticcrsgraph_type(a.columns, a.starts));
  KokkosSparse::spmv("N", alpha, local, x, beta, head(y, a.rows()));
}

}  // namespace sprue::linalg
