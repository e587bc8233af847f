#pragma once

// The product of a matrix with a vector, in every format. What becomes of each row's sum is the caller's affair, so a
// residual or a smoother's step costs one pass over the matrix. Only .cpp files include this.

#include "core/base/meter.hpp"
#include "core/device/warp.hpp"
#include "core/device/wide.hpp"
#include "linalg/sparse/matrix.hpp"
#include "linalg/sparse/slices.hpp"

namespace sprue::linalg {
namespace sweeping {

// What every format's kernel has. It holds plain pointers, which keep its arguments small.
template <class T, class Finish>
struct Pass {
  Index rows;
  const Offset* starts;
  const Index* columns;
  const double* values;
  const Mat3* blocks;     // or null
  const Flag* is_border;  // or null, to take all rows
  Flag takes_border;
  Offset entries;      // of `columns`
  const Index* hints;  // or null
  const T* x;
  Finish finish;

  KOKKOS_FORCEINLINE_FUNCTION bool skips(Index unit) const {
    return is_border != nullptr && is_border[unit] != takes_border;
  }
  // For the entries that lie ahead of the one at `k`, with so many values each.
  template <int values_each = 1>
  KOKKOS_FORCEINLINE_FUNCTION void ask_ahead_of([[maybe_unused]] Offset k) const {
    if constexpr (!runs_on_gpu) ask_at<values_each>(k + look_ahead / values_each);
  }
  template <int values_each>
  KOKKOS_FORCEINLINE_FUNCTION void ask_at(Offset ahead) const {
    if (ahead + look_ahead >= entries) return;
    for (int j = 0; j < values_each; j += 8) ask_for(values + ahead * values_each + j);
    ask_for(columns + ahead + look_ahead);
    if constexpr (values_each > 1) {
      ask_for(x + columns[ahead]);
    } else if (hints != nullptr) {
      const auto* group = reinterpret_cast<const double*>(x + hints[ahead / slice_height]);
      for (int line = 0; line < width_of<T>; ++line) ask_for(group + line * hinted_entries);
    }
  }
  KOKKOS_FORCEINLINE_FUNCTION void end(Index row, double sum) const { finish(row, sum); }
  KOKKOS_FORCEINLINE_FUNCTION void end(Index row, const Vec3& sum) const {
    finish(row, blocks != nullptr ? sum + blocks[row] * x[row] : sum);
  }
};

template <class T, class Finish>
struct ThreadToARow {
  Pass<T, Finish> a;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index row) const {
    if (a.skips(row / slice_height)) return;
    a.ask_ahead_of(a.starts[row]);
    T sum = {};
    for (Offset k = a.starts[row]; k < a.starts[row + 1]; ++k) sum += a.values[k] * a.x[a.columns[k]];
    a.end(row, sum);
  }
};

KOKKOS_FORCEINLINE_FUNCTION double across(double sum, int bits) { return warp::across(sum, bits); }
KOKKOS_FORCEINLINE_FUNCTION Vec3 across(const Vec3& sum, int bits) {
  return {across(sum.x, bits), across(sum.y, bits), across(sum.z, bits)};
}

// It runs on whole warps, whose rows lie in one slice. Kokkos's teams would leave x only a small cache.
template <class T, class Finish>
struct LanesToARow {
  Pass<T, Finish> a;
  int lane_bits;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(GlobalIndex thread) const {
    const int lanes = 1 << lane_bits;
    const auto lane = static_cast<int>(thread & (lanes - 1));
    const auto wanted = static_cast<Index>(thread >> lane_bits);
    const Index row = math::min(wanted, a.rows - 1);
    if (a.skips(row / slice_height)) return;
    T sum = {};
    const Offset end = a.starts[row + 1];
    for (Offset k = a.starts[row] + lane; k < end; k += lanes) sum += a.values[k] * a.x[a.columns[k]];
    for (int bits = 1; bits < lanes; bits *= 2) sum += across(sum, bits);
    if (lane == 0 && row == wanted) a.end(row, sum);
  }
};

#ifndef __CUDACC__
template <class T, class Finish>
struct CoreToASlice {
  Pass<T, Finish> a;

  void operator()(Index slice) const {
    if (a.skips(slice)) return;
    T sums[slice_height];
    add_up(a.starts[slice], a.starts[slice + 1], sums);
    const Index first = slice * slice_height;
    if (first + slice_height <= a.rows)
      for (int lane = 0; lane < slice_height; ++lane) a.end(first + lane, sums[lane]);
    else
      for (Index row = first; row < a.rows; ++row) a.end(row, sums[row - first]);
  }

  // A row to each lane.
  void add_up(Offset begin, Offset end, double* sums) const {
    using Half = Lanes<slice_height / 2>;
    Half halves[2] = {};
    for (Offset k = begin; k < end; k += slice_height) {
      a.ask_ahead_of(k);
      for (int half = 0; half < 2; ++half) {
        const Offset at = k + half * lanes_in<Half>;
        halves[half] +=
            load_lanes<Half>(a.values + at) * from_lanes<Half>([&](int lane) { return a.x[a.columns[at + lane]]; });
      }
    }
    for (int lane = 0; lane < slice_height; ++lane) sums[lane] = halves[lane / lanes_in<Half>][lane % lanes_in<Half>];
  }

  // Half the rows at a time, whose sums then stay in registers.
  void add_up(Offset begin, Offset end, Vec3* sums) const {
    constexpr int rows = slice_height / 2;
    for (int first = 0; first < slice_height; first += rows) {
      Lanes<2> xy[rows] = {};
      double z[rows] = {};
      for (Offset k = begin + first; k < end; k += slice_height) {
        if (first == 0) a.ask_ahead_of(k);
        for (int row = 0; row < rows; ++row) {
          const Vec3& x = a.x[a.columns[k + row]];
          xy[row] += a.values[k + row] * Lanes<2>{x.x, x.y};
          z[row] += a.values[k + row] * x.z;
        }
      }
      for (int row = 0; row < rows; ++row) sums[first + row] = {xy[row][0], xy[row][1], z[row]};
    }
  }
};
#endif

// It asks for several entries before it uses one, so that enough reads are under way to fill the memory's pipe.
template <class T, class Finish>
struct ThreadToARowOfASlice {
  static constexpr int batch = 4;

  Pass<T, Finish> a;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index row) const {
    const Index slice = row / slice_height;
    if (a.skips(slice)) return;
    const Offset start = a.starts[slice];
    const auto length = static_cast<Index>((a.starts[slice + 1] - start) / slice_height);
    const Index* columns = a.columns + start + row % slice_height;
    const double* values = a.values + start + row % slice_height;
    T sum = {};
    for (Index left = length; left > 0; left -= batch) {
      Index column[batch];
      double value[batch];
      for (int j = 0; j < batch; ++j) {
        column[j] = j < left ? columns[j * slice_height] : 0;
        value[j] = j < left ? values[j * slice_height] : 0;
      }
      for (int j = 0; j < batch; ++j) sum += value[j] * a.x[column[j]];
      columns += batch * slice_height;
      values += batch * slice_height;
    }
    a.end(row, sum);
  }
};

template <int size, class T, class Finish>
struct ThreadToARowOfBlocks {
  Pass<T, Finish> a;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index unit) const {
    if (a.skips(unit)) return;
    double sums[size] = {};
    for (Offset k = a.starts[unit]; k < a.starts[unit + 1]; ++k) {
      a.template ask_ahead_of<size * size>(k);
      const double* block = a.values + k * size * size;
      const auto* x = reinterpret_cast<const double*>(a.x + a.columns[k]);
      for (int i = 0; i < size; ++i)
        for (int j = 0; j < size; ++j) sums[i] += block[i * size + j] * x[j];
    }
    if constexpr (std::is_same_v<T, Vec3>) {
      a.end(unit, Vec3{sums[0], sums[1], sums[2]});
    } else {
      for (int i = 0; i < size; ++i)
        if (unit * size + i < a.rows) a.end(unit * size + i, sums[i]);
    }
  }
};

template <class T, class Finish>
void by_rows(const Arranged& a, const Pass<T, Finish>& pass) {
  if constexpr (runs_on_gpu) {
    constexpr Offset entries_a_lane = 3;
    if (a.columns.size() >= shortest_long_row * a.rows) {
      int bits = 0;
      while (1 << bits < warp::size && (2 * entries_a_lane << bits) * a.rows <= a.columns.size()) ++bits;
      const GlobalIndex threads = ((GlobalIndex{a.rows} << bits) + warp::size - 1) / warp::size * warp::size;
      return Kokkos::parallel_for("sprue::sparse::sweep_long_rows",
                                  Kokkos::RangePolicy<Exec, Kokkos::IndexType<GlobalIndex>>(0, threads),
                                  LanesToARow<T, Finish>{pass, bits});
    }
  }
  Kokkos::parallel_for("sprue::sparse::sweep_rows", Range(0, a.rows), ThreadToARow<T, Finish>{pass});
}

template <class T, class Finish>
void by_slices(const Arranged& a, const Pass<T, Finish>& pass) {
  constexpr const char* label = width_of<T> == 1 ? "sprue::sparse::sweep_slices" : "sprue::sparse::sweep_vectors";
#ifdef __CUDACC__
  Kokkos::parallel_for(label, Range(0, a.rows), ThreadToARowOfASlice<T, Finish>{pass});
#else
  const Index slices = size_of(a.starts) - 1;
  wide_for(label, Range(0, slices), width_of<T> * static_cast<Index>(a.columns.size() / slices + 1),
           CoreToASlice<T, Finish>{pass});
#endif
}

template <int size, class T, class Finish>
void by_blocks_of(const Arranged& a, const Pass<T, Finish>& pass) {
  Kokkos::parallel_for("sprue::sparse::sweep_blocks", Range(0, size_of(a.starts) - 1),
                       ThreadToARowOfBlocks<size, T, Finish>{pass});
}

template <class T, class Finish>
void launch(const Arranged& a, const Pass<T, Finish>& pass) {
  if (a.rows == 0) return;
  if (a.format == Format::csr) return by_rows(a, pass);
  if (a.format == Format::sell) return by_slices(a, pass);
  if constexpr (std::is_same_v<T, double>) {
    if (a.block_size == 2) return by_blocks_of<2>(a, pass);
    if (a.block_size == 4) return by_blocks_of<4>(a, pass);
  }
  by_blocks_of<3>(a, pass);
}

template <class T, class Finish>
Pass<T, Finish> pass_over(const Arranged& a, const T* x, const Finish& finish) {
  constexpr int vectors = 3;  // about: x, the result, and one more that `finish` reads
  meter().bytes += a.bytes() + static_cast<double>(vectors * sizeof(T)) * a.rows;
  const auto data_of = [](const auto& array) { return array.size() > 0 ? array.data() : nullptr; };
  return {a.rows,
          a.starts.data(),
          a.columns.data(),
          a.values.data(),
          data_of(a.blocks),
          data_of(a.is_border),
          0,
          a.columns.size(),
          data_of(a.hints),
          x,
          finish};
}

}  // namespace sweeping

/// Collective. Calls `finish(row, sum)` on the device with each row's product with x, whose entries are doubles or
/// Vec3 and lie in the layout `columns`. The ghosts of x travel while the rows that need none are done. `finish` must
/// not change x.
template <class T, class Finish>
void sweep(const Arranged& a, const Layout& columns, const Out<T>& x, const Finish& finish) {
  columns.begin_update(flat(x), width_of<T>);
  sweeping::Pass<T, Finish> pass = sweeping::pass_over<T>(a, x.data(), finish);
  const bool has_ghosts = !columns.ghosts().empty();
  if (!has_ghosts || pass.is_border != nullptr) sweeping::launch(a, pass);
  columns.end_update();
  pass.takes_border = 1;
  if (has_ghosts) sweeping::launch(a, pass);
}

/// The same on one rank, where the ghosts of x are up to date.
template <class T, class Finish>
void sweep_at_once(const Arranged& a, const T* x, const Finish& finish) {
  sweeping::Pass<T, Finish> pass = sweeping::pass_over(a, x, finish);
  pass.is_border = nullptr;
  sweeping::launch(a, pass);
}

}  // namespace sprue::linalg
