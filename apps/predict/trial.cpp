#include "apps/predict/trial.hpp"

#include <algorithm>

#include <malloc.h>

#include "apps/driver/job.hpp"
#include "core/device/census.hpp"
#include "core/device/session.hpp"

namespace sprue::predict {
namespace {

// A busy machine may slow any one solve, so short ones are timed until they add up to this, s.
constexpr double least_timed = 1.5;
constexpr int most_timings = 3;

double time_solve(driver::Job& job, const Communicator& comm, bool& converged) {
  Log quiet;
  Recorder nothing;
  wait_for_device();
  comm.any(true);  // the ranks start together
  const Stopwatch watch;
  converged = job.solve(nothing, quiet).converged;
  wait_for_device();
  return comm.max(watch.seconds());
}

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

Trial run_trial(const driver::Deck& deck, const std::filesystem::path& folder, const Variant& variant,
                const Communicator& comm) {
  driver::Kept kept;
  const driver::Job::Setting setting{folder, nullptr, &kept, false, variant.coarseness, variant.refinements};
  Log quiet;
  Trial trial;
  {
    Census census;
    driver::Job job(deck, setting, comm, quiet);
    census.restart();
    trial.timed.seconds = time_solve(job, comm, trial.converged);
    const Tally tally = census.tally();
    trial.timed.load = load_by_law(deck, job.given_size());
    trial.timed.load.cost.work = as_on_one_rank(work_of(tally, comm), trial.timed.load.size, comm.size());
    trial.timed.load.cost.device_bytes = comm.sum(tally.peak_bytes);
  }
  // Counting slows a GPU down.
  double timed = comm.any(gpu_in_use().has_value()) ? 0 : trial.timed.seconds;
  for (int count = 1; count < most_timings && timed < least_timed; ++count) {
    malloc_trim(0);  // a run pays for the first touch of its memory
    driver::Job job(deck, setting, comm, quiet);
    const double seconds = time_solve(job, comm, trial.converged);
    trial.timed.seconds = std::min(trial.timed.seconds, seconds);
    timed += seconds;
  }
  return trial;
}

}  // namespace sprue::predict
