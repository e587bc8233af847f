#pragma once

#include "core/base/meter.hpp"
#include "linalg/sparse/matrix.hpp"
#include "linalg/sparse/tpetra_matrix.hpp"

namespace sprue::linalg {

/// The matrix of a whole mesh, which Tpetra holds for the length of a run. The short-lived matrices that are made
/// from it, such as multigrid's levels, are plain Matrix values.
class AssembledMatrix {
 public:
  /// Collective. Takes over the arrays, which must own their memory and have the columns of each row ascending.
  AssembledMatrix(const Layout& layout, const CsrDraft& rows)
      : rows_{layout, rows.finished()},
        values_(rows.values),
        tpetra_(layout.comm().handle(), layout.ghosts(), rows.starts, rows.columns, rows.values) {}

  /// The rows, for kernels to read.
  const Matrix& rows() const { return rows_; }

  /// The values, for a kernel to change in place.
  const Out<double>& values() { return values_; }

  /// Copies the values as they are now into slices, which its rows then carry.
  void arrange() { rows_ = rows_.in_format(Format::sell, slices_); }

  /// y = alpha A x on the owned entries. The ghosts of x must be up to date.
  void multiply(double alpha, const In<double>& x, const Out<double>& y) const {
    meter().bytes += plainly(rows_.local).bytes();
    copy(x, tpetra_.operand());
    combine(alpha, tpetra_.product(), 0, y);
  }

  /// y = b + A x, likewise, and from the slices if it has them. That is several times as fast, for a search that needs
  /// many.
  void add_product(const In<double>& b, const In<double>& x, const Out<double>& y) const;

 private:
  Matrix rows_;
  Out<double> values_;
  TpetraMatrix tpetra_;
  ArrangedStore slices_;
};

}  // namespace sprue::linalg
