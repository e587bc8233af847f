#include "linalg/sparse/ghost_rows.hpp"

namespace sprue::linalg {
namespace {

// Rows travel padded to one width with the column `none`, so that they need one message and no plan of their own.

void pad(const Csr& a, const In<Index>& rows, Offset width, const Out<RowEntry>& padded) {
  Kokkos::parallel_for(
      "sprue::sparse::pad_rows", Range(0, size_of(rows)), KOKKOS_LAMBDA(Index r) {
        for (Offset k = 0; k < width; ++k) {
          const Offset at = a.starts(rows(r)) + k;
          padded(r * width + k) =
              at < a.starts(rows(r) + 1) ? RowEntry{a.values(at), a.columns(at)} : RowEntry{0, none};
        }
      });
}

Csr join(const Csr& a, const In<RowEntry>& padded, Offset width, Index rows, CsrStore& store) {
  const Out<Offset> lengths = store.row_lengths(rows);
  Kokkos::parallel_for(
      "sprue::sparse::count_ghost_rows", Range(0, rows), KOKKOS_LAMBDA(Index row) {
        Offset length = 0;
        if (row < a.rows())
          length = a.length(row);
        else
          while (length < width && padded((row - a.rows()) * width + length).column != none) ++length;
        lengths(row) = length;
      });
  const CsrDraft joined = store.allocate();
  Kokkos::parallel_for(
      "sprue::sparse::join_ghost_rows", Range(0, rows), KOKKOS_LAMBDA(Index row) {
        for (Offset k = joined.starts(row); k < joined.starts(row + 1); ++k) {
          const RowEntry entry = row < a.rows() ? RowEntry{a.values(k), a.columns(k)}
                                                : padded((row - a.rows()) * width + k - joined.starts(row));
          joined.columns(k) = entry.column;
          joined.values(k) = entry.value;
        }
      });
  return joined.finished();
}

}  // namespace

Index longest_row(const Csr& a, const In<Index>& rows) {
  Index length = 0;
  Kokkos::parallel_reduce(
      "sprue::sparse::longest_row", Range(0, size_of(rows)),
      KOKKOS_LAMBDA(Index k, Index & most) { most = math::max(most, a.length(rows(k))); }, Kokkos::Max<Index>(length));
  return math::max(length, 0);
}

Csr GhostRows::append_to(const Csr& owned_rows, const Layout& layout) {
  if (layout.comm().size() == 1) return owned_rows;
  const Offset width = layout.comm().max(longest_row(owned_rows, layout.sent()));
  const Out<RowEntry> outgoing = outgoing_.take(width * layout.sent().size());
  const Out<RowEntry> incoming = incoming_.take(width * layout.ghosts().size());
  pad(owned_rows, layout.sent(), width, outgoing);
  layout.exchange(outgoing.data(), incoming.data(), width * sizeof(RowEntry));
  return join(owned_rows, incoming, width, layout.size(), store_);
}

}  // namespace sprue::linalg
