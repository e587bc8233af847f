#include "linalg/sparse/product.hpp"

#include <cstdint>

namespace sprue::linalg {
namespace {

// An open-addressed hash table for each row of the product, sized by the length of that row in the left factor.
struct RowTables {
  static constexpr Offset spare = 4;

  In<Offset> left_starts;
  Offset slots_an_entry;
  Out<Index> keys;
  Out<double> sums;

  KOKKOS_INLINE_FUNCTION Offset start(Index row) const { return slots_an_entry * (left_starts(row) + spare * row); }
};

// Returns the number of rows whose table was too small.
Index accumulate(const Csr& a, const Csr& b, const RowTables& tables, const Out<Offset>& lengths) {
  Index overflows = 0;
  Kokkos::parallel_reduce(
      "sprue::sparse::accumulate_product", Range(0, a.rows()),
      KOKKOS_LAMBDA(Index row, Index & failed) {
        Index* const keys = tables.keys.data() + tables.start(row);
        double* const sums = tables.sums.data() + tables.start(row);
        const auto slots = static_cast<std::uint32_t>(tables.start(row + 1) - tables.start(row));
        for (std::uint32_t slot = 0; slot < slots; ++slot) keys[slot] = none;
        std::uint32_t used = 0;
        for (Offset k = a.starts(row); k < a.starts(row + 1); ++k) {
          const double factor = a.values(k);
          const Offset end = b.starts(a.columns(k) + 1);
          for (Offset m = b.starts(a.columns(k)); m < end; ++m) {
            const Index column = b.columns(m);
            const std::uint32_t hash = static_cast<std::uint32_t>(column) * 2654435769U;  // 2^32 over the golden ratio
            auto slot = static_cast<std::uint32_t>(std::uint64_t{hash} * slots >> 32);
            while (keys[slot] != column && keys[slot] != none) slot = slot + 1 < slots ? slot + 1 : 0;
            if (keys[slot] == none) {
              if (++used == slots) {
                ++failed;
                return;
              }
              keys[slot] = column;
              sums[slot] = 0;
            }
            sums[slot] += factor * b.values(m);
          }
        }
        lengths(row) = used;
      },
      overflows);
  return overflows;
}

void pack(const RowTables& tables, const CsrDraft& product) {
  Kokkos::parallel_for(
      "sprue::sparse::pack_product", Range(0, size_of(product.starts) - 1), KOKKOS_LAMBDA(Index row) {
        // An empty slot is written too, and overwritten by the next: that is faster than a branch that cannot be
        // predicted.
        const Offset end = product.starts(row + 1);
        for (Offset slot = tables.start(row), next = product.starts(row); next < end; ++slot) {
          product.columns(next) = tables.keys(slot);
          product.values(next) = tables.sums(slot);
          next += tables.keys(slot) != none ? 1 : 0;
        }
      });
}

void sort_rows(const CsrDraft& a) {
  Kokkos::parallel_for(
      "sprue::sparse::sort_rows", Range(0, size_of(a.starts) - 1), KOKKOS_LAMBDA(Index row) {
        for (Offset k = a.starts(row) + 1; k < a.starts(row + 1); ++k) {
          const Index column = a.columns(k);
          const double value = a.values(k);
          Offset place = k;
          for (; place > a.starts(row) && a.columns(place - 1) > column; --place) {
            a.columns(place) = a.columns(place - 1);
            a.values(place) = a.values(place - 1);
          }
          a.columns(place) = column;
          a.values(place) = value;
        }
      });
}

}  // namespace

Csr SparseProduct::operator()(const Csr& a, const Csr& b, CsrStore& store, ColumnOrder order) {
  const Out<Offset> lengths = store.row_lengths(a.rows());
  // A table that is nearly full is slow, and one that overflows is done again.
  const bool has_long_rows = b.columns.size() > Offset{5} * b.rows();
  for (Offset slots_an_entry = has_long_rows ? 4 : 2;; slots_an_entry *= 2) {
    const Offset slots = slots_an_entry * (a.columns.size() + RowTables::spare * a.rows());
    const RowTables tables{a.starts, slots_an_entry, keys_.take(slots), sums_.take(slots)};
    if (accumulate(a, b, tables, lengths) > 0) continue;
    const CsrDraft product = store.allocate();
    pack(tables, product);
    if (order == ColumnOrder::ascending) sort_rows(product);
    return product.finished();
  }
}

Csr transpose(const Csr& a, Index first, Index count, CsrStore& store, Scratch<Index>& work) {
  // Each entry draws a place in its new row. The draw is the only atomic step, and sorting undoes its chance.
  const Out<Index> drawn = work.take(a.columns.size());
  const Out<Offset> lengths = store.row_lengths(count);
  set_all(lengths, 0);
  Kokkos::parallel_for(
      "sprue::sparse::count_transpose", Range(0, a.rows()), KOKKOS_LAMBDA(Index row) {
        for (Offset k = a.starts(row); k < a.starts(row + 1); ++k) {
          const Index column = a.columns(k) - first;
          drawn(k) = column >= 0 && column < count
                         ? static_cast<Index>(Kokkos::atomic_fetch_add(&lengths(column), Offset{1}))
                         : none;
        }
      });
  const CsrDraft t = store.allocate();
  Kokkos::parallel_for(
      "sprue::sparse::fill_transpose", Range(0, a.rows()), KOKKOS_LAMBDA(Index row) {
        for (Offset k = a.starts(row); k < a.starts(row + 1); ++k) {
          if (drawn(k) == none) continue;
          const Offset place = t.starts(a.columns(k) - first) + drawn(k);
          t.columns(place) = row;
          t.values(place) = a.values(k);
        }
      });
  sort_rows(t);
  return t.finished();
}

Csr ghost_columns(const Csr& a, Index places) {
  if (places == a.rows()) return {Out<Offset>("sprue::sparse::starts", 1), {}, {}};
  CsrStore store;
  Scratch<Index> work("sprue::sparse::transposing");
  return transpose(a, a.rows(), places - a.rows(), store, work);
}

}  // namespace sprue::linalg
