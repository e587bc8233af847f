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

double time_solve(driver::Job& job, bool& converged) {
  Log quiet;
  Recorder nothing;
  wait_for_device();
  const Stopwatch watch;
  converged = job.solve(nothing, quiet).converged;
  wait_for_device();
  return watch.seconds();
}

}  // namespace

Load load_by_law(const driver::Deck& deck, const MeshSize& size) {
  Log quiet;
  return {size, deck.physics().read(deck.root(), quiet)->cost(size)};
}

Trial run_trial(const driver::Deck& deck, const std::filesystem::path& folder, const Variant& variant) {
  const Communicator alone(MPI_COMM_SELF);
  driver::Kept kept;
  const driver::Job::Setting setting{folder, nullptr, &kept, false, variant.coarseness, variant.refinements};
  Log quiet;
  Trial trial;
  {
    Census census;
    driver::Job job(deck, setting, alone, quiet);
    census.restart();
    trial.timed.seconds = time_solve(job, trial.converged);
    const Tally tally = census.tally();
    trial.timed.load = load_by_law(deck, MeshSize::of(job.given_part().mesh));
    Cost& cost = trial.timed.load.cost;
    const auto real = [](std::int64_t count) { return static_cast<double>(count); };
    cost.work = {tally.metered.bytes, real(tally.launches), real(tally.returns), real(tally.metered.exchanges),
                 real(tally.metered.sums)};
    cost.device_bytes = tally.peak_bytes;
  }
  // Counting slows a GPU down.
  double timed = gpu_in_use() ? 0 : trial.timed.seconds;
  for (int count = 1; count < most_timings && timed < least_timed; ++count) {
    malloc_trim(0);  // a run pays for the first touch of its memory
    driver::Job job(deck, setting, alone, quiet);
    const double seconds = time_solve(job, trial.converged);
    trial.timed.seconds = std::min(trial.timed.seconds, seconds);
    timed += seconds;
  }
  return trial;
}

}  // namespace sprue::predict
