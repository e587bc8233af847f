#include "linalg/amg/aggregation.hpp"

#include "linalg/amg/independent_set.hpp"

namespace sprue::linalg {
namespace {

void root_of_diagonal(const Csr& a, const Out<double>& root) {
  Kokkos::parallel_for(
      "sprue::amg::root_of_diagonal", Range(0, a.rows()), KOKKOS_LAMBDA(Index row) {
        double diagonal = 0;
        for (Offset k = a.starts(row); k < a.starts(row + 1); ++k) diagonal += a.columns(k) == row ? a.values(k) : 0;
        root(row) = std::sqrt(diagonal);
      });
}

void root_of_strongest(const Csr& a, const Out<double>& root) {
  Kokkos::parallel_for(
      "sprue::amg::root_of_strongest", Range(0, a.rows()), KOKKOS_LAMBDA(Index row) {
        double strongest = 0;
        for (Offset k = a.starts(row); k < a.starts(row + 1); ++k) strongest = math::max(strongest, -a.values(k));
        root(row) = std::sqrt(4 * strongest);
      });
}

void mark_strong(const Csr& a, const In<double>& root_diagonal, double threshold, const Out<Index>& links) {
  Kokkos::parallel_for(
      "sprue::amg::mark_strong", Range(0, a.rows()), KOKKOS_LAMBDA(Index row) {
        for (Offset k = a.starts(row); k < a.starts(row + 1); ++k) {
          const Index column = a.columns(k);
          links(k) = -a.values(k) > threshold * (root_diagonal(row) * root_diagonal(column)) ? column : no_link;
        }
      });
}

// Each root of an independent set that has a link starts an aggregate with its neighbours. Returns their count.
Index seed(const Csr& a, const In<Index>& links, const Out<Index>& of_row) {
  const In<Index> roots = distance_two_independent_set(a.starts, links);
  Index added = 0;
  Kokkos::parallel_scan(
      "sprue::amg::seed", Range(0, size_of(roots)),
      KOKKOS_LAMBDA(Index r, Index & before, bool is_final) {
        const Index root = roots(r);
        Index degree = 0;
        for (Offset k = a.starts(root); k < a.starts(root + 1); ++k) degree += links(k) < a.rows() ? 1 : 0;
        if (degree == 0) return;
        if (is_final) {
          of_row(root) = before;
          for (Offset k = a.starts(root); k < a.starts(root + 1); ++k)
            if (links(k) < a.rows()) of_row(links(k)) = before;
        }
        ++before;
      },
      added);
  return added;
}

// A row that is left joins the aggregate that it is most strongly coupled to. It does not if it is coupled far more
// strongly to another rank's row: a sliver of polymer that a cut has left with the steel must not move as the steel.
void join_neighbours(const Csr& a, const In<Index>& seeded, const Out<Index>& of_row) {
  constexpr double least_share_of_foreign = 0.05;
  Kokkos::parallel_for(
      "sprue::amg::join_neighbours", Range(0, a.rows()), KOKKOS_LAMBDA(Index row) {
        Index best = seeded(row);
        double strongest = 0;
        if (best == none)
          for (Offset k = a.starts(row); k < a.starts(row + 1); ++k) {
            const Index column = a.columns(k);
            const bool is_foreign = column >= a.rows();
            const double pull = -a.values(k) * (is_foreign ? least_share_of_foreign : 1);
            if (pull <= strongest || (!is_foreign && seeded(column) == none)) continue;
            strongest = pull;
            best = is_foreign ? none : seeded(column);
          }
        of_row(row) = best;
      });
}

// What is still left becomes an aggregate of its own, unless its diagonal dominates so that smoothing solves it.
Index keep_loners(const Csr& a, Index count, const Out<Index>& of_row) {
  Index added = 0;
  Kokkos::parallel_scan(
      "sprue::amg::keep_loners", Range(0, a.rows()),
      KOKKOS_LAMBDA(Index row, Index & before, bool is_final) {
        if (of_row(row) != none) return;
        double diagonal = 0;
        double others = 0;
        for (Offset k = a.starts(row); k < a.starts(row + 1); ++k)
          (a.columns(k) == row ? diagonal : others) += std::fabs(a.values(k));
        if (others <= 0.25 * diagonal) return;
        if (is_final) of_row(row) = count + before;
        ++before;
      },
      added);
  return count + added;
}

}  // namespace

Aggregates Aggregator::aggregate(const Matrix& a, double threshold) {
  const Out<double> root_diagonal = diagonal_.take(a.layout.size());
  (strength_ == Strength::against_diagonal ? root_of_diagonal : root_of_strongest)(a.local, root_diagonal);
  a.layout.update_ghosts(root_diagonal);
  const Out<Index> links = links_.take(a.local.columns.size());
  mark_strong(a.local, root_diagonal, threshold, links);

  const Out<Index> seeded = seeded_.take(a.rows());
  set_all(seeded, none);
  const Index count = seed(a.local, links, seeded);

  const Out<Index> of_row = of_row_.take(a.layout.size());
  join_neighbours(a.local, seeded, of_row);
  return {keep_loners(a.local, count, of_row), of_row, links};
}

}  // namespace sprue::linalg
