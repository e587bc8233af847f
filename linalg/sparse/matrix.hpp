#pragma once

#include <optional>

#include "core/halo/layout.hpp"
#include "linalg/sparse/arranged.hpp"

namespace sprue::linalg {

/// A square matrix spread over the ranks: a rank holds the rows of its owned entries, and their columns are places
/// in the layout. It shares its arrays and copies cheaply.
struct Matrix {
  Layout layout;
  Csr local;
  /// 1, or 3 for a matrix that acts on the three components of a vector at once. Those lie side by side.
  int width = 1;
  /// At a width of 3, what is added to each row's diagonal to couple its components: symmetric, and not negative.
  std::optional<In<Mat3>> blocks = {};
  /// If it is not, its pattern still is.
  bool is_symmetric = true;
  /// 2 to 4 if it is made of dense blocks of that size, which start at its multiples.
  int block_size = 1;
  /// A copy of the rows for products, as they were when it was made.
  std::optional<Arranged> arranged = {};

  Index rows() const { return layout.owned(); }
  Offset unknowns() const { return static_cast<Offset>(rows()) * width; }
  Offset unknowns_with_ghosts() const { return static_cast<Offset>(layout.size()) * width; }

  /// Itself, with its rows arranged in `store`.
  Matrix in_format(Format format, ArrangedStore& store) const;
  Arranged for_products() const { return arranged ? *arranged : plainly(local, blocks.value_or(In<Mat3>())); }

  /// Collective. y = A x. It brings the ghosts of x up to date.
  void apply(const Out<double>& x, const Out<double>& y) const;

  /// Collective. r = b - A x, likewise.
  void residual(const In<double>& b, const Out<double>& x, const Out<double>& r) const;
};

/// Collective. Sets y to A x, or adds that to it, for any rows whose columns are places in a layout. Each entry of x
/// and y has `width` values. Both bring the ghosts of x up to date.
void multiply(const Arranged& a, const Layout& columns, int width, const Out<double>& x, const Out<double>& y);
void multiply_and_add(const Arranged& a, const Layout& columns, int width, const Out<double>& x, const Out<double>& y);

/// An approximate inverse of a matrix. That of a symmetric, positive definite one is so itself.
class Preconditioner {
 public:
  Preconditioner() = default;
  Preconditioner(const Preconditioner&) = delete;
  Preconditioner& operator=(const Preconditioner&) = delete;
  virtual ~Preconditioner() = default;

  /// Collective. It may be called again with another matrix, of any size.
  virtual void set_up(const Matrix& a) = 0;
  /// Collective. Like `set_up`, for a matrix with the pattern of the last one and values near to its own.
  virtual void refresh(const Matrix& a) { set_up(a); }
  /// Collective. Sets the owned entries of z from those of r. z has room for the ghosts.
  virtual void apply(const In<double>& r, const Out<double>& z) = 0;
};

}  // namespace sprue::linalg
