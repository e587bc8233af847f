#pragma once

// Loops that a CPU runs with AVX2 and fused multiplication where it has them, and with everything inlined. A GPU runs
// them as any other. Only .cpp files include this.

#include "core/device/device.hpp"
#include "core/device/lanes.hpp"
#include "core/device/session.hpp"

namespace sprue {

/// Has a core fetch the cache line at an address, which need not be a valid one.
KOKKOS_FORCEINLINE_FUNCTION void ask_for([[maybe_unused]] const void* address) {
#ifndef __CUDACC__
  __builtin_prefetch(address);
#endif
}

/// The same for all of a record of at most two lines.
template <class Record>
KOKKOS_FORCEINLINE_FUNCTION void ask_for_all(const Record* record) {
  ask_for(record);
  if (sizeof(Record) > 32) ask_for(reinterpret_cast<const char*>(record + 1) - 1);
}

#ifndef __CUDACC__

/// Calls `work()`, compiled for the widest instructions that pay in loops which gather.
template <class Work>
void widely(const Work& work) {
  const auto at_any_width = [&](auto /*width*/) { work(); };
#ifdef __x86_64__
  static const bool is_wide = usable_lanes() >= 4;
  if (is_wide) return detail::on_four_lanes(at_any_width);
#endif
  detail::on_two_lanes(at_any_width);
}

/// A run of items for each thread. One takes them all if there are too few to be worth waking the others.
class Runs {
 public:
  Runs(Index items, Index fewest_shared) : items_(items), count_(items < fewest_shared ? 1 : thread_count()) {}

  Index count() const { return count_; }
  Index begin(Index run) const { return static_cast<Index>(GlobalIndex{items_} * run / count_); }

  /// Calls `work(run)` for each.
  template <class Work>
  void launch(const char* label, const Work& work) const {
    if (count_ == 1)
      Kokkos::parallel_for(label, Kokkos::RangePolicy<Kokkos::Serial, Kokkos::IndexType<Index>>(0, 1), work);
    else
      Kokkos::parallel_for(label, Range(0, count_), work);
  }

 private:
  Index items_;
  Index count_;
};

#endif

/// Calls `body(item)` for each item of the range. `work_each` is about the number of matrix entries that take as long
/// as one.
template <class Body>
void wide_for(const char* label, const Range& range, [[maybe_unused]] Index work_each, const Body& body) {
#ifdef __CUDACC__
  Kokkos::parallel_for(label, range, body);
#else
  constexpr Index least_shared_work = 6000;
  const Runs runs(range.end() - range.begin(), least_shared_work / work_each);
  runs.launch(label, [&](Index run) {
    const Index begin = range.begin() + runs.begin(run);
    const Index end = range.begin() + runs.begin(run + 1);
    widely([&] {
      for (Index item = begin; item < end; ++item) body(item);
    });
  });
#endif
}

}  // namespace sprue
