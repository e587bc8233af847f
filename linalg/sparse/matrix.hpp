#pragma once

#include "core/halo/layout.hpp"
#include "linalg/sparse/csr.hpp"

namespace sprue::linalg {

/// A square matrix spread over the ranks: a rank holds the rows of its owned entries, and their columns are places
/// in the layout. It shares its arrays and copies cheaply.
struct Matrix {
  Layout layout;
  Csr local;

  Index rows() const { return layout.owned(); }

  /// Collective. y = A x, after bringing the ghosts of x up to date.
  void apply(const Out<double>& x, const Out<double>& y) const {
    layout.update_ghosts(x);
    multiply(1, local, x, 0, y);
  }

  /// Collective. r = b - A x, after bringing the ghosts of x up to date.
  void residual(const In<double>& b, const Out<double>& x, const Out<double>& r) const;
};

/// An approximate inverse of a symmetric, positive definite matrix, itself symmetric and positive definite.
class Preconditioner {
 public:
  Preconditioner() = default;
  Preconditioner(const Preconditioner&) = delete;
  Preconditioner& operator=(const Preconditioner&) = delete;
  virtual ~Preconditioner() = default;

  /// Collective. It may be called again with another matrix, of any size.
  virtual void set_up(const Matrix& a) = 0;
  /// Collective. Like `set_up`, for a matrix that differs in a few rows from the last one that was set up in full.
  /// The second argument gives the place that each row had there, or `none`.
  virtual void adapt(const Matrix& a, const In<Index>& /*old_rows*/) { set_up(a); }
  /// Collective. Sets the owned entries of z from those of r. z has room for the ghosts.
  virtual void apply(const In<double>& r, const Out<double>& z) = 0;
};

}  // namespace sprue::linalg
