#include "apps/predict/trial.hpp"

#include <algorithm>

#include <malloc.h>

#include "core/device/census.hpp"
#include "core/device/session.hpp"

namespace sprue::predict {
namespace {

constexpr int most_repeats = 2;

// Ranks share out the bytes, and each makes all the launches.
Work work_of(const Tally& tally, const Communicator& comm) {
  const auto most = [&](std::int64_t count) { return comm.max(static_cast<double>(count)); };
  return {comm.sum(tally.metered.bytes), most(tally.launches), most(tally.returns), most(tally.metered.exchanges),
          most(tally.metered.sums)};
}

}  // namespace

Load load_by_law(const driver::Deck& deck, const MeshSize& size) {
  Log quiet;
  return {size, deck.physics().read(deck.root(), quiet)->cost(size)};
}

Trial::Trial(const driver::Deck& deck, const std::filesystem::path& folder, const Variant& variant,
             const Communicator& comm)
    : deck_(deck), comm_(comm), setting_{folder, nullptr, &kept_, false, variant.coarseness, variant.refinements} {
  {
    const Stopwatch watch;
    Census census;
    driver::Job job(deck, setting_, comm, quiet_);
    set_up_seconds_ = comm.max(watch.seconds());
    census.restart();
    timed_.seconds = time_solve(job);
    const Tally tally = census.tally();
    timed_.load = load_by_law(deck, job.given_size());
    timed_.load.cost.work = as_on_one_rank(work_of(tally, comm), timed_.load.size, comm.size());
    timed_.load.cost.device_bytes = comm.sum(tally.peak_bytes);
  }
  // Counting slows a GPU down.
  if (comm.any(gpu_in_use().has_value())) time_again();
}

void Trial::repeat_within(double seconds) {
  const Stopwatch watch;
  for (int count = 0; count < most_repeats && comm_.max(watch.seconds()) + timed_.seconds < seconds; ++count)
    time_again();
}

void Trial::time_again() {
  malloc_trim(0);  // a run pays for the first touch of its memory
  driver::Job job(deck_, setting_, comm_, quiet_);
  timed_.seconds = std::min(timed_.seconds, time_solve(job));
}

double Trial::time_solve(driver::Job& job) {
  Recorder nothing;
  wait_for_device();
  comm_.any(true);  // the ranks start together
  const Stopwatch watch;
  has_converged_ = job.solve(nothing, quiet_).converged;
  wait_for_device();
  return comm_.max(watch.seconds());
}

}  // namespace sprue::predict
