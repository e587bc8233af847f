#pragma once

#include "linalg/sparse/matrix.hpp"

namespace sprue::linalg {

/// An entry of a row on its way to another rank.
struct RowEntry {
  double value;
  Index column;
};

/// The length of the longest of these rows, or 0.
Index longest_row(const Csr& a, const In<Index>& rows);

/// Fetches the rows of a layout's ghosts from their owners.
class GhostRows {
 public:
  /// Collective. `owned_rows` has columns that mean the same on every rank. The result has a row for each place in
  /// the layout, and lasts until the next call.
  Csr append_to(const Csr& owned_rows, const Layout& layout);

 private:
  Scratch<RowEntry> outgoing_{"sprue::sparse::outgoing_rows"};
  Scratch<RowEntry> incoming_{"sprue::sparse::incoming_rows"};
  CsrStore store_;
};

}  // namespace sprue::linalg
