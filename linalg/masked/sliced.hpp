#pragma once

#include <cstdint>

#include "core/halo/layout.hpp"
#include "linalg/sparse/slices.hpp"

namespace sprue::linalg::masked {

/// So many rows, up to the end of a slice.
inline Index padded(Index rows) { return (rows + slice_height - 1) / slice_height * slice_height; }

/// A vector in single precision on a layout. A core writes whole slices, so it has room for the last one's padding, and
/// writing spoils its ghosts.
/// Entries that a Sliced matrix passes over keep old values, which are finite and only ever meet zeros.
using Singles = Out<float>;
Singles singles_for(const Layout& layout);

/// Brings the ghosts of Singles up to date.
class Halo {
 public:
  explicit Halo(Layout layout);

  bool has_ghosts() const { return layout_.size() > layout_.owned(); }
  /// Collective. Kernels may use all but the ghosts between the two.
  void begin(float* x) const;
  void end() const { layout_.end_update(); }

 private:
  Layout layout_;
  In<Index> sent_;
  Out<float> outgoing_;
};

/// Rows that are not all 0. A core takes the slices that have any from a list. A GPU asks every row, which spares the
/// host waiting for a count.
struct Live {
  Index count = 0;                  ///< of the listed slices, or on a GPU of all rows
  const Index* slices = nullptr;    ///< on a core
  const Flag* is_live = nullptr;    ///< of each row
  const Flag* is_border = nullptr;  ///< of each slice; null to take them all
  Flag takes_border = 0;

  KOKKOS_INLINE_FUNCTION bool has(Index row) const {
    return is_live[row] != 0 && (is_border == nullptr || is_border[row / slice_height] == takes_border);
  }
};

/// Sliced ELL in single precision, whose columns are places in Singles. Its pattern stays, and its values are copied
/// from rows that change.
class Sliced {
 public:
  /// What kernels read.
  struct Entries {
    const Offset* starts;
    const Index* columns;
    const float* singles;
  };
  /// A diagonal that is kept apart is read without gathering, which is what bounds a core.
  enum class Diagonal : std::uint8_t { among_entries, apart };

  /// It borrows the values of `rows`, which are all 0 so far. Their columns are places in `layout`.
  Sliced(const Csr& rows, const Layout& layout, Diagonal diagonal = Diagonal::among_entries);

  /// Copies the rows that are marked.
  void follow(const In<Flag>& changed);

  Entries entries() const { return {starts_.data(), columns_.data(), singles_.data()}; }
  /// Of each padded row, if it is kept apart.
  const float* diagonal() const { return diagonal_.data(); }
  const Halo& halo() const { return halo_; }
  const Live& live() const { return all_; }
  /// The live rows that need no ghosts, and the others.
  const Live& inner() const { return inner_; }
  const Live& border() const { return border_; }

  /// For the Meter. A GPU is told the share of its rows that are live, since it does not count them.
  double live_rows() const { return runs_on_gpu ? live_share_ * rows_.rows() : 1.0 * slice_height * all_.count; }
  double live_entries() const {
    return live_rows() * static_cast<double>(columns_.size()) / math::max(size_of(is_live_), 1);
  }
  void assume_live(double share) { live_share_ = share; }

 private:
  Csr rows_;
  Halo halo_;
  In<Offset> starts_;
  In<Index> columns_;
  Out<float> singles_;
  Out<float> diagonal_;
  Out<Flag> is_live_;
  In<Flag> is_border_;
  Out<Index> listed_;
  Live all_;
  Live inner_;
  Live border_;
  double live_share_ = 1;
};

}  // namespace sprue::linalg::masked
