#pragma once

// Kernels over live rows. A core takes a register's worth of them at once, and a GPU's thread one, with the same
// text. Only .cpp files include this.

#include <array>
#include <vector>

#include "core/base/meter.hpp"
#include "core/device/wide.hpp"
#include "linalg/masked/sliced.hpp"

namespace sprue::linalg::masked {

template <class Number>
inline constexpr int pack_rows = runs_on_gpu ? 1 : 32 / sizeof(Number);

/// The values of neighbouring rows.
template <class Number>
using Pack = Lanes<pack_rows<Number>, Number>;

template <class Number>
KOKKOS_FORCEINLINE_FUNCTION Pack<Number> load(const Number* from) {
  return load_lanes<Pack<Number>>(from);
}

KOKKOS_FORCEINLINE_FUNCTION Pack<double> load_widened(const float* from) {
  return from_lanes<Pack<double>>([&](int lane) { return static_cast<double>(from[lane]); });
}

template <class Number, class Value>
KOKKOS_FORCEINLINE_FUNCTION Pack<Number> widened(const Value& value) {
  return from_lanes<Pack<Number>>([&](int lane) { return static_cast<Number>(lane_of(value, lane)); });
}

/// It rounds, if the array is of a narrower type.
template <class Number, class Value>
KOKKOS_FORCEINLINE_FUNCTION void store(Number* to, const Value& value) {
  for (int lane = 0; lane < lanes_in<Value>; ++lane) to[lane] = static_cast<Number>(lane_of(value, lane));
}

/// The products with x of a Pack<float>'s rows, in as many Packs of the matrix's type as they fill.
template <class Number>
struct Products {
  static constexpr int packs = pack_rows<float> / pack_rows<Number>;
  Pack<Number> of[packs] = {};
};

template <class Number, class X>
KOKKOS_FORCEINLINE_FUNCTION Products<Number> products(const Sliced::Entries& a, const Number* values, const X* x,
                                                      Index row) {
  const auto slice = static_cast<unsigned>(row) / slice_height;
  const Offset end = a.starts[slice + 1];
  Offset k = a.starts[slice] + static_cast<unsigned>(row) % slice_height;
  Products<Number> sums;
#ifdef __CUDACC__
  // It asks for several entries before it uses one, so that enough reads are under way to fill the memory's pipe.
  constexpr int batch = 8;
  for (; k < end; k += batch * slice_height) {
    Index column[batch];
    Number value[batch];
    for (int j = 0; j < batch; ++j) {
      const Offset at = k + j * slice_height;
      column[j] = at < end ? a.columns[at] : 0;
      value[j] = at < end ? values[at] : 0;
    }
    for (int j = 0; j < batch; ++j) sums.of[0] += value[j] * x[column[j]];
  }
#else
  for (; k < end; k += slice_height) {
    ask_for(a.columns + k + look_ahead);
    ask_for(values + k + look_ahead);
    for (int pack = 0; pack < sums.packs; ++pack) {
      const Offset at = k + pack * pack_rows<Number>;
      const auto gathered = from_lanes<Lanes<pack_rows<Number>, X>>([&](int lane) { return x[a.columns[at + lane]]; });
      sums.of[pack] += load(values + at) * widened<Number>(gathered);
    }
  }
#endif
  return sums;
}

KOKKOS_FORCEINLINE_FUNCTION Pack<float> product(const Sliced::Entries& a, const float* x, Index row) {
  return products(a, a.singles, x, row).of[0];
}

#ifndef __CUDACC__
// Fewer slices take a core less time than it takes to wake the others.
inline constexpr Index fewest_slices_shared = 64;
#endif

/// Calls `body(row)` with the first row of each Pack of Numbers that has a live one.
template <class Number, class Body>
void for_live(const char* label, const Live& live, const Body& body) {
  if (live.count == 0) return;
#ifdef __CUDACC__
  Kokkos::parallel_for(
      label, Range(0, live.count), KOKKOS_LAMBDA(Index row) {
        if (live.has(row)) body(row);
      });
#else
  const Runs runs(live.count, fewest_slices_shared);
  runs.launch(label, [&](Index run) {
    widely([body, slices = live.slices, begin = runs.begin(run), end = runs.begin(run + 1)] {
      for (Index k = begin; k < end; ++k)
        for (Index lane = 0; lane < slice_height; lane += pack_rows<Number>) body(slices[k] * slice_height + lane);
    });
  });
#endif
}

#ifdef __CUDACC__
// Kokkos gives a reduction few threads, and keeps their sums in shared memory. So each takes several rows at a time.
template <int count, class Body>
struct LiveSums {
  static constexpr Index batch = 8;

  using value_type = double[];
  int value_count;
  Live live;
  Body body;

  KOKKOS_FORCEINLINE_FUNCTION Index items() const { return (live.count + batch - 1) / batch; }
  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index item, double* totals) const {
    bool has[batch];
    for (Index k = 0; k < batch; ++k) has[k] = item + k * items() < live.count && live.has(item + k * items());
    double sums[count] = {};
    for (Index k = 0; k < batch; ++k)
      if (has[k]) body(item + k * items(), sums);
    for (int j = 0; j < count; ++j) totals[j] += sums[j];
  }
};
#endif

/// The same for doubles, where `body(row, sums)` adds to so many Packs. Returns this rank's totals.
template <int count, class Body>
std::array<double, count> sum_live(const char* label, const Live& live, const Body& body) {
  std::array<double, count> totals{};
  if (live.count == 0) return totals;
#ifdef __CUDACC__
  const LiveSums<count, Body> sums{count, live, body};
  Kokkos::parallel_reduce(label, Range(0, sums.items()), sums,
                          Kokkos::View<double*, Kokkos::HostSpace, Kokkos::MemoryUnmanaged>(totals.data(), count));
#else
  const Runs runs(live.count, fewest_slices_shared);
  std::vector<std::array<double, count>> of_runs(runs.count());
  runs.launch(label, [&](Index run) {
    widely([&, body, begin = runs.begin(run), end = runs.begin(run + 1)] {
      Pack<double> sums[count] = {};
      for (Index k = begin; k < end; ++k)
        for (Index lane = 0; lane < slice_height; lane += pack_rows<double>)
          body(live.slices[k] * slice_height + lane, sums);
      for (int j = 0; j < count; ++j)
        for (int lane = 0; lane < pack_rows<double>; ++lane) of_runs[run][j] += sums[j][lane];
    });
  });
  for (const std::array<double, count>& of_run : of_runs)
    for (int j = 0; j < count; ++j) totals[j] += of_run[j];
#endif
  return totals;
}

/// Collective. `for_live` on the rows of a matrix, for a body that multiplies x by it, and moves so many bytes for each
/// entry and each row. The ghosts of x travel while the rows that need none are done.
template <class Body>
void sweep(const char* label, const Sliced& a, float* x, int bytes_an_entry, int bytes_a_row, const Body& body) {
  a.halo().begin(x);
  meter().bytes += bytes_an_entry * a.live_entries() + bytes_a_row * a.live_rows();
  for_live<float>(label, a.inner(), body);
  a.halo().end();
  if (a.halo().has_ghosts()) for_live<float>(label, a.border(), body);
}

}  // namespace sprue::linalg::masked
