#include "linalg/amg/symmetric_part.hpp"

namespace sprue::linalg {
namespace {

KOKKOS_INLINE_FUNCTION double entry(const Csr& a, Index row, Index column) {
  for (Offset k = a.starts(row); k < a.starts(row + 1); ++k)
    if (a.columns(k) == column) return a.values(k);
  return 0;
}

}  // namespace

void symmetric_part(const Csr& a, const Out<double>& values, const Out<double>& shares) {
  Kokkos::parallel_for(
      "sprue::amg::symmetric_part", Range(0, a.rows()), KOKKOS_LAMBDA(Index row) {
        Offset diagonal = a.starts(row);
        double moved = 0;
        double skew = 0;
        double whole = 0;
        for (Offset k = a.starts(row); k < a.starts(row + 1); ++k) {
          const Index column = a.columns(k);
          const double there = a.values(k);
          values(k) = there;
          if (column == row) diagonal = k;
          if (column == row || column >= a.rows()) continue;
          const double back = entry(a, column, row);
          values(k) = (there + back) / 2;
          moved += (there - back) / 2;
          skew += std::fabs(there - back);
          whole += std::fabs(there) + std::fabs(back);
        }
        values(diagonal) = math::max(a.values(diagonal) + moved, std::fabs(a.values(diagonal)) / 4);
        shares(row) = whole > 0 ? 1 - skew / whole : 0;
      });
}

}  // namespace sprue::linalg
