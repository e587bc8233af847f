#include "linalg/masked/descent.hpp"

namespace sprue::linalg::masked {
namespace {

template <class T>
In<T> own_copy(const In<T>& array) {
  const auto copy = uninitialized<T>("sprue::masked::pattern", array.size());
  Kokkos::deep_copy(copy, array);
  return copy;
}

// For rows that lie in the coarsener's work arrays.
Rows zeros_like_copy(const Csr& a) { return zeros_like({own_copy(a.starts), own_copy(a.columns), {}}); }

In<Flag> strong_entries(const In<Index>& links) {
  const auto is_strong = uninitialized<Flag>("sprue::masked::is_strong", links.size());
  Kokkos::parallel_for(
      "sprue::masked::strong_entries", Kokkos::RangePolicy<Exec, Kokkos::IndexType<Offset>>(0, links.size()),
      KOKKOS_LAMBDA(Offset k) { is_strong(k) = links(k) != no_link ? 1 : 0; });
  return is_strong;
}

void pack_values(const Csr& a, const In<Index>& rows, Offset width, const Out<double>& packed) {
  Kokkos::parallel_for(
      "sprue::masked::pack_values", Range(0, size_of(rows)), KOKKOS_LAMBDA(Index r) {
        const Offset start = a.starts(rows(r));
        for (Index k = 0; k < a.length(rows(r)); ++k) packed(r * width + k) = a.values(start + k);
      });
}

void unpack_values(const In<double>& packed, Offset width, Index first_ghost, const Rows& a, const Out<Flag>& marks) {
  Kokkos::parallel_for(
      "sprue::masked::unpack_values", Range(first_ghost, a.rows()), KOKKOS_LAMBDA(Index row) {
        for (Index k = 0; k < a.length(row); ++k) {
          const double value = packed((row - first_ghost) * width + k);
          if (value != a.values(a.starts(row) + k)) marks(row) = 1;
          a.changing(a.starts(row) + k) = value;
        }
      });
}

// Its values are rounded as the cycle will have them, so that the coarse matrix is true to those.
void smooth_prolongation(const Csr& a, const In<Flag>& is_strong, const In<Index>& aggregate_of, const In<Flag>& rows,
                         const Rows& p) {
  for_marked(
      "sprue::masked::smooth_prolongation", rows, KOKKOS_LAMBDA(Index row) {
        double diagonal = 0;
        double strong = 0;
        for (Offset k = a.starts(row); k < a.starts(row + 1); ++k) {
          const double coupling = is_strong(k) != 0 ? math::min(a.values(k), 0.0) : 0;
          strong -= coupling;
          diagonal += a.values(k) - coupling;
        }
        const double weight = smoothing_weight(diagonal, strong);
        const double own = diagonal != 0 || strong != 0 ? 1 - weight * diagonal : 0;
        for (Offset m = p.starts(row); m < p.starts(row + 1); ++m) {
          double couplings = 0;
          for (Offset k = a.starts(row); k < a.starts(row + 1); ++k)
            couplings +=
                (is_strong(k) != 0) & (aggregate_of(a.columns(k)) == p.columns(m)) ? math::min(a.values(k), 0.0) : 0;
          p.changing(m) = static_cast<float>((aggregate_of(row) == p.columns(m) ? own : 0) - weight * couplings);
        }
      });
}

KOKKOS_INLINE_FUNCTION double entry_of(const Csr& a, Index row, Index column) {
  double value = 0;
  for (Offset k = a.starts(row); k < a.starts(row + 1); ++k) value = a.columns(k) == column ? a.values(k) : value;
  return value;
}

// A GPU would wait long for one thread to finish a row, so several share its entries and look for each one's terms.
template <class Entry>
void set_entries(const char* label, const In<Flag>& rows, const Rows& a, const Entry& entry) {
  const int lanes = a.columns.size() < Offset{8} * a.rows() ? 4 : 32;
  Kokkos::parallel_for(
      label, Kokkos::RangePolicy<Exec, Kokkos::IndexType<GlobalIndex>>(0, GlobalIndex{size_of(rows)} * lanes),
      KOKKOS_LAMBDA(GlobalIndex thread) {
        const auto row = static_cast<Index>(thread >> (lanes == 4 ? 2 : 5));
        if (rows(row) == 0) return;
        for (Offset k = a.starts(row) + (thread & (lanes - 1)); k < a.starts(row + 1); k += lanes)
          a.changing(k) = entry(row, a.columns(k));
      });
}

struct Transposed {
  Csr p;
  Index first_column;

  KOKKOS_INLINE_FUNCTION double operator()(Index row, Index column) const {
    return entry_of(p, column, first_column + row);
  }
};

void transpose_rows(const Transposed& entry, const In<Flag>& rows, const Rows& r) {
  if (runs_on_gpu) return set_entries("sprue::masked::transpose_entries", rows, r, entry);
  for_marked(
      "sprue::masked::transpose_rows", rows, KOKKOS_LAMBDA(Index row) {
        for (Offset k = r.starts(row); k < r.starts(row + 1); ++k) r.changing(k) = entry(row, r.columns(k));
      });
}

struct Product {
  Csr a;
  Csr b;

  KOKKOS_INLINE_FUNCTION double operator()(Index row, Index column) const {
    double sum = 0;
    for (Offset k = a.starts(row); k < a.starts(row + 1); ++k) sum += a.values(k) * entry_of(b, a.columns(k), column);
    return sum;
  }
};

// In an ascending list that has the value. It has no branch that depends on the values.
KOKKOS_INLINE_FUNCTION Index place_in(const Index* list, Index length, Index value) {
  Index place = 0;
  for (; length > 1; length -= length / 2) place += list[place + length / 2] <= value ? length / 2 : 0;
  return place;
}

void multiply_rows(const Csr& a, const Csr& b, const In<Flag>& rows, const Rows& product) {
  if (runs_on_gpu) return set_entries("sprue::masked::multiply_entries", rows, product, Product{a, b});
  for_marked(
      "sprue::masked::multiply_rows", rows, KOKKOS_LAMBDA(Index row) {
        const Index* columns = product.columns.data() + product.starts(row);
        double* sums = product.changing.data() + product.starts(row);
        const Index length = product.length(row);
        for (Index m = 0; m < length; ++m) sums[m] = 0;
        for (Offset k = a.starts(row); k < a.starts(row + 1); ++k) {
          const double factor = a.values(k);
          if (factor == 0) continue;
          const Offset end = b.starts(a.columns(k) + 1);
          for (Offset m = b.starts(a.columns(k)); m < end; ++m)
            sums[place_in(columns, length, b.columns(m))] += factor * b.values(m);
        }
      });
}

}  // namespace

Rows zeros_like(const Csr& a) {
  const auto values = uninitialized<double>("sprue::masked::values", a.columns.size());
  Kokkos::deep_copy(values, 0.0);
  return {{a.starts, a.columns, values}, values};
}

GhostValues::GhostValues(Layout layout, Rows rows)
    : layout_(std::move(layout)),
      rows_(std::move(rows)),
      width_(layout_.comm().max(longest_row(rows_, layout_.sent()))),
      outgoing_("sprue::masked::outgoing_values", width_ * layout_.sent().size()),
      incoming_("sprue::masked::incoming_values", width_ * layout_.ghosts().size()) {}

void GhostValues::update(const Out<Flag>& marks) const {
  if (outgoing_.size() > 0) pack_values(rows_, layout_.sent(), width_, outgoing_);
  layout_.exchange(outgoing_.data(), incoming_.data(), width_ * sizeof(double));
  if (incoming_.size() > 0) unpack_values(incoming_, width_, layout_.owned(), rows_, marks);
}

Descent::Descent(const Matrix& fine, const Coarsened& next, const Workings& workings)
    : a_(fine.local),
      first_aggregate_(workings.first_aggregate),
      aggregate_of_(own_copy<Index>(workings.aggregates.of_row)),
      is_strong_(strong_entries(workings.aggregates.strong_links)),
      neighbourhood_(a_, fine.layout.size()),
      p_(zeros_like_copy(workings.prolongation)),
      a_times_p_(zeros_like_copy(workings.a_times_p)),
      r_(zeros_like(next.restriction)),
      coarse_(zeros_like(workings.coarse)),
      local_prolongation_{head(p_.starts, a_.rows() + 1), next.prolongation.columns, p_.values},
      coarse_matrix_{next.matrix.layout,
                     {next.matrix.local.starts, next.matrix.local.columns,
                      head(coarse_.values, next.matrix.local.columns.size())}},
      handover_(next.handover),
      ghosts_of_p_(fine.layout, p_),
      ghosts_of_a_times_p_(fine.layout, a_times_p_),
      reached_("sprue::masked::reached", fine.layout.size()),
      changed_coarse_("sprue::masked::changed_coarse", coarse_.rows()) {
  if (handover_) taken_over_.emplace(*handover_, coarse_);
}

void Descent::follow(const In<Flag>& changed) {
  const Out<Flag> reached_rows = head(reached_, a_.rows());
  set_marks(reached_, 0);
  set_marks(changed_coarse_, 0);
  smooth_prolongation(a_, is_strong_, aggregate_of_, changed, p_);
  ghosts_of_p_.update(reached_);
  neighbourhood_.mark(changed, slice(reached_, a_.rows(), reached_.size()), reached_rows);
  multiply_rows(a_, p_, reached_rows, a_times_p_);
  ghosts_of_a_times_p_.update(reached_);
  mark_columns(p_, reached_, first_aggregate_, head(changed_coarse_, r_.rows()));
  transpose_rows({p_, first_aggregate_}, changed_aggregates(), r_);
  multiply_rows(r_, a_times_p_, changed_aggregates(), coarse_);
  if (taken_over_) taken_over_->update(changed_coarse_);
}

}  // namespace sprue::linalg::masked
