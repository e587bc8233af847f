#include "linalg/masked/sliced.hpp"

#include "linalg/masked/marks.hpp"

namespace sprue::linalg::masked {
namespace {

template <class T>
Out<T> zeros(const char* label, std::size_t size) {
  const auto array = uninitialized<T>(label, size);
  Kokkos::deep_copy(array, T{0});
  return array;
}

void pack_singles(const float* x, const In<Index>& places, float* packed) {
  const Index* from = places.data();
  wide_for(
      "sprue::masked::pack_singles", Range(0, size_of(places)), 1, KOKKOS_LAMBDA(Index k) { packed[k] = x[from[k]]; });
}

Csr without_diagonal(const Csr& a) {
  CsrStore store;
  const Out<Offset> lengths = store.row_lengths(a.rows());
  Kokkos::parallel_for(
      "sprue::masked::count_couplings", Range(0, a.rows()), KOKKOS_LAMBDA(Index row) {
        lengths(row) = 0;
        for (Offset k = a.starts(row); k < a.starts(row + 1); ++k) lengths(row) += a.columns(k) != row ? 1 : 0;
      });
  const CsrDraft couplings = store.allocate();
  Kokkos::parallel_for(
      "sprue::masked::list_couplings", Range(0, a.rows()), KOKKOS_LAMBDA(Index row) {
        for (Offset k = a.starts(row), place = couplings.starts(row); k < a.starts(row + 1); ++k) {
          if (a.columns(k) == row) continue;
          couplings.columns(place) = a.columns(k);
          couplings.values(place++) = a.values(k);
        }
      });
  return couplings.finished();
}

void copy_rows(const Csr& a, const In<Flag>& changed, const Offset* starts, float* singles, const Out<float>& diagonal,
               Flag* is_live) {
  for_marked(
      "sprue::masked::copy_rows", changed, KOKKOS_LAMBDA(Index row) {
        const Index kept_apart = size_of(diagonal) > 0 ? row : none;
        Offset place = starts[row / slice_height] + row % slice_height;
        bool has_any = false;
        for (Offset k = a.starts(row); k < a.starts(row + 1); ++k) {
          has_any |= a.values(k) != 0;
          if (a.columns(k) == kept_apart) {
            diagonal(row) = static_cast<float>(a.values(k));
          } else {
            singles[place] = static_cast<float>(a.values(k));
            place += slice_height;
          }
        }
        is_live[row] = has_any ? 1 : 0;
      });
}

// Returns the length of the list.
Index list_slices(const Flag* is_live, const In<Flag>& is_border, Flag takes_border, Index* listed) {
  Index count = 0;
  Kokkos::parallel_scan(
      "sprue::masked::list_slices", Range(0, size_of(is_border)),
      KOKKOS_LAMBDA(Index slice, Index & before, bool is_final) {
        std::uint64_t flags[slice_height / sizeof(std::uint64_t)];
        memcpy(flags, is_live + slice * slice_height, sizeof flags);
        std::uint64_t any = 0;
        for (const std::uint64_t some : flags) any |= some;
        if (any == 0 || is_border(slice) != takes_border) return;
        if (is_final) listed[before] = slice;
        ++before;
      },
      count);
  return count;
}

}  // namespace

Singles singles_for(const Layout& layout) { return zeros<float>("sprue::masked::vector", padded(layout.size())); }

Halo::Halo(Layout layout)
    : layout_(std::move(layout)), sent_(layout_.sent()), outgoing_("sprue::masked::outgoing", sent_.size()) {}

void Halo::begin(float* x) const {
  if (sent_.size() > 0) pack_singles(x, sent_, outgoing_.data());
  layout_.begin_exchange(outgoing_.data(), x + layout_.owned(), sizeof(float));
}

Sliced::Sliced(const Csr& rows, const Layout& layout, Diagonal diagonal)
    : rows_(rows), halo_(layout), is_live_("sprue::masked::is_live", padded(rows.rows())) {
  const Index count = size_of(is_live_) / slice_height;
  const Arranged pattern = ArrangedStore().arrange(diagonal == Diagonal::apart ? without_diagonal(rows) : rows,
                                                   {Format::sell, layout.owned(), layout.size()});
  starts_ = pattern.starts;
  columns_ = pattern.columns;
  is_border_ =
      pattern.is_border.size() > 0 ? pattern.is_border : In<Flag>(zeros<Flag>("sprue::masked::is_border", count));
  singles_ = zeros<float>("sprue::masked::singles", columns_.size());
  if (diagonal == Diagonal::apart) diagonal_ = zeros<float>("sprue::masked::diagonal", is_live_.size());
  if (!runs_on_gpu) listed_ = uninitialized<Index>("sprue::masked::live_slices", count);

  all_ = inner_ = border_ = {runs_on_gpu ? rows.rows() : 0, listed_.data(), is_live_.data()};
  if (halo_.has_ghosts()) inner_.is_border = border_.is_border = is_border_.data();
  border_.takes_border = 1;
}

void Sliced::follow(const In<Flag>& changed) {
  copy_rows(rows_, changed, starts_.data(), singles_.data(), diagonal_, is_live_.data());
  if (runs_on_gpu) return;
  inner_.count = list_slices(is_live_.data(), is_border_, 0, listed_.data());
  border_.slices = listed_.data() + inner_.count;
  if (halo_.has_ghosts()) border_.count = list_slices(is_live_.data(), is_border_, 1, listed_.data() + inner_.count);
  all_.count = inner_.count + border_.count;
}

}  // namespace sprue::linalg::masked
