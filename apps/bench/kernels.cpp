#include <algorithm>

#include "apps/bench/benchmarks.hpp"
#include "apps/driver/job.hpp"
#include "apps/predict/references.hpp"
#include "core/device/profile.hpp"
#include "core/device/session.hpp"

namespace sprue::bench {
namespace {

constexpr std::size_t shown_kernels = 10;
// Less than this takes a GPU no longer to move than to launch, and stays in a core's cache.
constexpr double large_bytes = 3e7;

// Other people's kernels may go by the mangled name of their type.
std::string name_of(const std::string& label) {
  const std::string own = "sprue::";
  constexpr std::size_t longest = 40;
  return label.substr(label.rfind(own, 0) == 0 ? own.size() : 0, longest);
}

void add_rows(Bench& bench, const std::string& name, const predict::Reference& reference, Table& table) {
  Log quiet;
  Recorder nothing;
  driver::Job job(reference.deck(), {reference.folder()}, bench.comm, quiet);
  const double limit_before = bench.measure_limit();
  std::vector<Profile::Entry> entries;
  const Stopwatch watch;
  {
    const Profile profile(large_bytes);
    job.solve(nothing, quiet);
    entries = profile.entries();
  }
  const double seconds = watch.seconds();
  const double limit = std::max(limit_before, bench.measure_limit()) / bench.comm.size();

  entries.resize(std::min(entries.size(), shown_kernels));
  for (const auto& [all, large] : entries) {
    Row row{{"job", name},
            {"kernel", name_of(all.label)},
            {"launches", all.launches},
            {"seconds", all.seconds},
            {"time_share", all.seconds / seconds}};
    if (all.bytes > 0) row["share"] = all.bytes / all.seconds / limit;
    if (large.bytes > 0) row["large_share"] = large.bytes / large.seconds / limit;
    table.push_back(row);
  }
}

}  // namespace

Table kernels(Bench& bench) {
  using Overrides = std::vector<std::string>;
  const Overrides panel =
      bench.is_small ? Overrides{"mesh.parameters.h=20"} : Overrides{"mesh.parameters.h=3.2", "mesh.refine=2"};
  Overrides die =
      bench.is_small ? Overrides{"mesh.parameters.h=1.5"} : Overrides{"mesh.parameters.h=0.36", "mesh.refine=1"};
  die.emplace_back("solver.tolerance=1e-3");
  Table table;
  add_rows(bench, "panel", {"infusion", panel, bench.offered}, table);
  add_rows(bench, "die", {"flow", die, bench.offered}, table);
  return table;
}

}  // namespace sprue::bench
