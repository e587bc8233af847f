#pragma once

// Work on the few rows that are marked among many. Only .cpp files include this.

#include <cstdint>
#include <cstring>

#include "core/device/wide.hpp"
#include "linalg/sparse/csr.hpp"

namespace sprue::linalg::masked {

/// Calls `body(row)` for each row that is marked. It must leave those marks as they are.
template <class Body>
void for_marked(const char* label, const In<Flag>& marks, const Body& body) {
  const Flag* flags = marks.data();
  const Index rows = size_of(marks);
#ifdef __CUDACC__
  Kokkos::parallel_for(
      label, Range(0, rows), KOKKOS_LAMBDA(Index row) {
        if (flags[row] != 0) body(row);
      });
#else
  // Marks come in clusters, so the threads take turns at short blocks.
  constexpr Index block = 64;
  const Runs runs(rows, block * 4);
  runs.launch(label, [&](Index run) {
    widely([&] {
      for (Index first = run * block; first < rows; first += runs.count() * block) {
        const Index end = math::min(first + block, rows);
        Flag any = end < first + block ? 1 : 0;
        if (any == 0)
          for (Index k = 0; k < block; ++k) any |= flags[first + k];
        for (Index row = first; any != 0 && row < end; ++row)
          if (flags[row] != 0) body(row);
      }
    });
  });
#endif
}

void set_marks(const Out<Flag>& marks, Flag value);

/// Marks the columns that marked rows have. `columns` has a mark for each from `first` on, and the others are ignored.
void mark_columns(const Csr& a, const In<Flag>& rows, Index first, const Out<Flag>& columns);

/// The owned rows next to each place of a matrix's layout. Its pattern must be symmetric.
class Neighbourhood {
 public:
  Neighbourhood(const Csr& a, Index places);

  /// Marks the rows that have a column which is marked in `owned` or in `ghosts`.
  void mark(const In<Flag>& owned, const In<Flag>& ghosts, const Out<Flag>& rows) const;

 private:
  Csr of_owned_;
  Csr of_ghosts_;
};

}  // namespace sprue::linalg::masked
