#include "linalg/amg/coarsening.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "core/base/meter.hpp"
#include "core/device/sorted.hpp"
#include "linalg/amg/merging.hpp"
#include "linalg/amg/symmetric_part.hpp"

// Until the coarse layout is known, coarse columns are global numbers. A coarse row gathers from the fine rows that
// its rank owns or holds as ghosts, so rows are only ever fetched, and no partial sums are sent back.

namespace sprue::linalg {
namespace {

// Its searches and hash tables make coarsening cost as much as so many plain passes over the matrix.
constexpr double passes_a_coarsening = 60;

void make_global(Index first, const Out<Index>& of_row) {
  Kokkos::parallel_for(
      "sprue::amg::number_aggregates", Range(0, size_of(of_row)), KOKKOS_LAMBDA(Index row) {
        if (of_row(row) != none) of_row(row) += first;
      });
}

// A short row while it is summed up.
struct RowSums {
  Index* columns;
  double* values;
  Index length = 0;

  KOKKOS_INLINE_FUNCTION void add(Index column, double value) {
    if (column == none) return;
    Index k = 0;
    while (k < length && columns[k] != column) ++k;
    if (k == length) {
      columns[length] = column;
      values[length++] = 0;
    }
    values[k] += value;
  }
};

// One Jacobi step on the aggregates' indicator functions, along the strong couplings only. The weak ones are added to
// the diagonal, so that a constant stays a constant. `columns` and `values` are work arrays the size of the matrix.
// Smoothing would turn upwind convection into central, so it fades with a row's symmetric share, where those are given.
Csr smoothed_prolongation(const Csr& a, const Aggregates& aggregates, const In<double>& shares,
                          const Out<Index>& columns, const Out<double>& values, CsrStore& store) {
  const In<Index> of_row = aggregates.of_row;
  const In<Index> links = aggregates.strong_links;
  const Out<Offset> lengths = store.row_lengths(a.rows());
  Kokkos::parallel_for(
      "sprue::amg::smooth_prolongation", Range(0, a.rows()), KOKKOS_LAMBDA(Index row) {
        double diagonal = 0;
        double strong = 0;
        for (Offset k = a.starts(row); k < a.starts(row + 1); ++k) {
          diagonal += links(k) == no_link ? a.values(k) : 0;
          strong -= links(k) == no_link ? 0 : a.values(k);
        }
        const double share = size_of(shares) > 0 ? shares(row) : 1;
        const double weight = share * share * smoothing_weight(diagonal, strong);
        RowSums sums{columns.data() + a.starts(row), values.data() + a.starts(row)};
        sums.add(of_row(row), 1 - weight * diagonal);
        for (Offset k = a.starts(row); k < a.starts(row + 1); ++k)
          if (links(k) != no_link) sums.add(of_row(links(k)), -weight * a.values(k));
        lengths(row) = sums.length;
      });
  const CsrDraft p = store.allocate();
  Kokkos::parallel_for(
      "sprue::amg::pack_prolongation", Range(0, a.rows()), KOKKOS_LAMBDA(Index row) {
        for (Offset k = p.starts(row), from = a.starts(row); k < p.starts(row + 1); ++k, ++from) {
          p.columns(k) = columns(from);
          p.values(k) = values(from);
        }
      });
  return p.finished();
}

// The columns that other ranks own, with repeats.
std::vector<Index> foreign_columns(const Csr& a, Index first, Index owned, const Out<Index>& work) {
  Index count = 0;
  Kokkos::parallel_scan(
      "sprue::amg::foreign_columns", Range(0, a.rows()),
      KOKKOS_LAMBDA(Index row, Index & before, bool is_final) {
        for (Offset k = a.starts(row); k < a.starts(row + 1); ++k) {
          if (a.columns(k) >= first && a.columns(k) < first + owned) continue;
          if (is_final) work(before) = a.columns(k);
          ++before;
        }
      },
      count);
  return to_host(head(work, count));
}

Csr with_local_columns(const Csr& a, Index first, Index owned, const In<Index>& ghosts, Scratch<Index>& room) {
  const Out<Index> local = room.take(a.columns.size());
  Kokkos::parallel_for(
      "sprue::amg::localise_columns", Range(0, a.rows()), KOKKOS_LAMBDA(Index row) {
        for (Offset k = a.starts(row); k < a.starts(row + 1); ++k) {
          const Index column = a.columns(k);
          const bool is_owned = column >= first && column < first + owned;
          local(k) = is_owned ? column - first : owned + lower_bound(ghosts.data(), size_of(ghosts), column);
        }
      });
  return {a.starts, local, a.values};
}

// The Galerkin product of the blocks, lumped onto the diagonal.
void restrict_blocks(const Csr& r, const In<Mat3>& fine, const Out<Mat3>& coarse) {
  Kokkos::parallel_for(
      "sprue::amg::restrict_blocks", Range(0, r.rows()), KOKKOS_LAMBDA(Index row) {
        Mat3 sum;
        for (Offset k = r.starts(row); k < r.starts(row + 1); ++k) sum += std::fabs(r.values(k)) * fine(r.columns(k));
        coarse(row) = sum;
      });
}

}  // namespace

Coarsened Coarsener::coarsen(const Matrix& a, double strength_threshold, CoarsenedStore& store) {
  Coarsened next = coarsen_couplings(a, strength_threshold, store, nullptr);
  next.matrix.width = a.width;
  next.matrix.is_symmetric = a.is_symmetric;
  if (!a.blocks) return next;
  const Out<Mat3> fine = fine_blocks_.take(a.layout.size());
  const Out<Mat3> coarse = store.blocks.take(next.restricted_size());
  copy(flat(*a.blocks), flat(fine));
  a.layout.update_ghost_records(fine);
  restrict_blocks(next.restriction, fine, coarse);
  if (next.handover) next.handover->update_ghost_records(coarse);
  next.matrix.blocks = head(coarse, next.matrix.rows());
  return next;
}

Coarsened Coarsener::coarsen_couplings(const Matrix& a, double strength_threshold, CoarsenedStore& store,
                                       Workings* workings) {
  const Communicator& comm = a.layout.comm();
  const Offset entries = a.local.columns.size();
  const Out<double> shares = symmetric_shares_.take(a.is_symmetric ? 0 : a.rows());
  Matrix symmetric = a;
  if (!a.is_symmetric) {
    const Out<double> values = symmetric_values_.take(entries);
    symmetric_part(a.local, values, shares);
    symmetric.local.values = values;
  }
  const Aggregates aggregates = aggregator_.aggregate(symmetric, strength_threshold);
  const Index owned = aggregates.count;
  const Firsts firsts = number_through(comm, owned);
  if (firsts.back() >= no_link) throw std::length_error("multigrid's second level has more than 2^31 rows");
  const auto first = static_cast<Index>(firsts[comm.rank()]);
  if (first > 0) make_global(first, head(aggregates.of_row, a.rows()));
  a.layout.update_ghosts(aggregates.of_row);

  const Csr p = smoothed_prolongation(symmetric.local, aggregates, shares, columns_.take(entries),
                                      values_.take(entries), store.prolongation);
  const Csr all_of_p = ghosts_of_p_.append_to(p, a.layout);
  const Csr r = transpose(all_of_p, first, owned, store.restriction, columns_);
  const ColumnOrder order = workings != nullptr ? ColumnOrder::ascending : ColumnOrder::any;
  const Csr a_times_p = ghosts_of_a_times_p_.append_to(product_(a.local, all_of_p, a_times_p_, order), a.layout);
  const Csr coarse = product_(r, a_times_p, store.matrix, order);
  if (workings != nullptr) *workings = {aggregates, first, all_of_p, a_times_p, coarse};
  meter().bytes += passes_a_coarsening * plainly(a.local).bytes();

  const Firsts merged = merge_ranks(firsts);
  if (merged == firsts) return localised(comm, firsts, r, p, coarse, store);
  const auto kept = static_cast<Index>(merged[comm.rank() + 1] - merged[comm.rank()]);
  std::vector<GlobalIndex> taken(std::max(kept - owned, 0));
  std::iota(taken.begin(), taken.end(), first + owned);
  const Layout handover(comm, firsts, taken);
  const Csr joined = store.taken_over.append_to(coarse, handover);
  if (workings != nullptr) workings->coarse = joined;
  const Csr nothing{head(joined.starts, 1), {}, {}};
  Coarsened next = localised(comm, merged, r, p, kept > 0 ? joined : nothing, store);
  next.handover = handover;
  return next;
}

Coarsened Coarsener::localised(const Communicator& comm, const Firsts& firsts, const Csr& r, const Csr& p,
                               const Csr& coarse, CoarsenedStore& store) {
  const auto first = static_cast<Index>(firsts[comm.rank()]);
  const Index owned = coarse.rows();
  if (owned == firsts.back()) return {r, p, {Layout(comm, firsts, {}), coarse}};

  std::vector<Index> ghosts;
  for (const Csr& rows : {coarse, p}) {
    const std::vector<Index> foreign = foreign_columns(rows, first, owned, columns_.take(rows.columns.size()));
    ghosts.insert(ghosts.end(), foreign.begin(), foreign.end());
  }
  std::sort(ghosts.begin(), ghosts.end());
  ghosts.erase(std::unique(ghosts.begin(), ghosts.end()), ghosts.end());
  const In<Index> numbers = ghosts_.holding(ghosts);
  return {r,
          with_local_columns(p, first, owned, numbers, store.prolongation_columns),
          {Layout(comm, firsts, {ghosts.begin(), ghosts.end()}),
           with_local_columns(coarse, first, owned, numbers, store.matrix_columns)}};
}

}  // namespace sprue::linalg
