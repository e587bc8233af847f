#include "linalg/masked/marks.hpp"

#include <algorithm>

#include "linalg/sparse/product.hpp"

namespace sprue::linalg::masked {

[[maybe_unused]] constexpr Index fewest_marks_shared = 100000;

void set_marks(const Out<Flag>& marks, Flag value) {
  Flag* flags = marks.data();
#ifdef __CUDACC__
  Kokkos::parallel_for(
      "sprue::masked::set_marks", Range(0, size_of(marks)), KOKKOS_LAMBDA(Index k) { flags[k] = value; });
#else
  const Runs runs(size_of(marks), fewest_marks_shared);
  runs.launch("sprue::masked::set_marks",
              [&](Index run) { std::fill(flags + runs.begin(run), flags + runs.begin(run + 1), value); });
#endif
}

void mark_columns(const Csr& a, const In<Flag>& rows, Index first, const Out<Flag>& columns) {
  if (rows.size() == 0) return;
  for_marked(
      "sprue::masked::mark_columns", rows, KOKKOS_LAMBDA(Index row) {
        for (Offset k = a.starts(row); k < a.starts(row + 1); ++k) {
          const Index place = a.columns(k) - first;
          if (place >= 0 && place < size_of(columns)) columns(place) = 1;
        }
      });
}

Neighbourhood::Neighbourhood(const Csr& a, Index places) : of_owned_(a), of_ghosts_(ghost_columns(a, places)) {}

void Neighbourhood::mark(const In<Flag>& owned, const In<Flag>& ghosts, const Out<Flag>& rows) const {
  mark_columns(of_owned_, owned, 0, rows);
  mark_columns(of_ghosts_, ghosts, 0, rows);
}

}  // namespace sprue::linalg::masked
