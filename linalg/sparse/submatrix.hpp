#pragma once

#include "linalg/sparse/matrix.hpp"

namespace sprue::linalg {

/// The rows and columns of a matrix that a set of unknowns picks out, packed, with the others as given values.
class Submatrix {
 public:
  /// Collective. `is_unknown` covers the owned entries of `whole`. The result lasts until the next call.
  Matrix select(const Matrix& whole, const In<Flag>& is_unknown);

  /// The row of the whole matrix that each row is.
  const In<Index>& places() const { return places_; }

  /// The reverse, for each place in the whole layout; `none` for a given value.
  const In<Index>& new_places() const { return new_place_; }

  /// b = -(the other columns) x, where x is an array of the whole matrix, with its ghosts up to date.
  void load_of_given(const In<double>& x, const Out<double>& b) const;

 private:
  Layout number_ghosts(const Layout& whole, const Out<Index>& new_place);

  Csr whole_;
  In<Index> places_;
  In<Index> new_place_;
  Csr packed_;
  Scratch<Index> places_room_{"sprue::sparse::places"};
  Scratch<Index> new_place_room_{"sprue::sparse::new_place"};
  CsrStore store_;
};

}  // namespace sprue::linalg
