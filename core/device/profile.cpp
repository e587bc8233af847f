#include "core/device/profile.hpp"

#include <algorithm>
#include <map>

#include "core/base/meter.hpp"
#include "core/base/stopwatch.hpp"
#include "core/device/device.hpp"

namespace sprue {
namespace {

namespace hooks = Kokkos::Tools::Experimental;

// The hooks are plain functions, so they count here.
struct Timing {
  double large_bytes = 0;
  double metered = 0;
  std::map<std::string, Profile::Entry> by_label = {};
  Profile::Entry* running = nullptr;
  Stopwatch watch = {};
};

Timing& timing() {
  static Timing only;
  return only;
}

void on_begin(const char* label, std::uint32_t /*device*/, std::uint64_t* /*id*/) {
  timing().running = &timing().by_label[label];
  timing().running->all.label = label;
  Kokkos::fence();
  timing().watch.lap();
}

void on_end(std::uint64_t /*id*/) {
  Kokkos::fence();
  const double seconds = timing().watch.seconds();
  const double bytes = meter().bytes - std::exchange(timing().metered, meter().bytes);
  const auto add_to = [&](KernelCost& cost) { ++cost.launches, cost.seconds += seconds, cost.bytes += bytes; };
  add_to(timing().running->all);
  if (bytes >= timing().large_bytes) add_to(timing().running->large);
}

void set_hooks(bool are_on) {
  hooks::set_begin_parallel_for_callback(are_on ? on_begin : nullptr);
  hooks::set_begin_parallel_reduce_callback(are_on ? on_begin : nullptr);
  hooks::set_begin_parallel_scan_callback(are_on ? on_begin : nullptr);
  hooks::set_end_parallel_for_callback(are_on ? on_end : nullptr);
  hooks::set_end_parallel_reduce_callback(are_on ? on_end : nullptr);
  hooks::set_end_parallel_scan_callback(are_on ? on_end : nullptr);
}

}  // namespace

Profile::Profile(double large_bytes) {
  timing() = {large_bytes, meter().bytes};
  set_hooks(true);
}

Profile::~Profile() { set_hooks(false); }

std::vector<Profile::Entry> Profile::entries() const {
  std::vector<Entry> all;
  for (const auto& [label, entry] : timing().by_label) all.push_back(entry);
  std::sort(all.begin(), all.end(), [](const Entry& a, const Entry& b) { return a.all.seconds > b.all.seconds; });
  return all;
}

}  // namespace sprue
