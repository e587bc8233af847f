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

driver::Job::Setting setting_for(const std::filesystem::path& folder, const Variant& variant, driver::Kept& kept) {
  return {folder, nullptr, &kept, false, variant.coarseness, variant.refinements};
}

struct Outcome {
  bool has_converged;
  double seconds;
};

Outcome solve(driver::Job& job, const Communicator& comm) {
  Recorder nothing;
  Log quiet;
  wait_for_device();
  comm.any(true);  // the ranks start together
  const Stopwatch watch;
  const bool has_converged = job.solve(nothing, quiet).converged;
  wait_for_device();
  return {has_converged, comm.max(watch.seconds())};
}

double time_new_job(const driver::Deck& deck, const driver::Job::Setting& setting, const Communicator& comm) {
  malloc_trim(0);  // a run pays for the first touch of its memory
  Log quiet;
  driver::Job job(deck, setting, comm, quiet);
  return solve(job, comm).seconds;
}

bool has_gpu(const Communicator& comm) { return comm.any(gpu_in_use().has_value()); }

}  // namespace

Load load_by_law(const driver::Deck& deck, const MeshSize& size) {
  Log quiet;
  return {size, deck.physics().read(deck.root(), quiet)->cost(size)};
}

double time_first_launches(const driver::Deck& deck, const std::filesystem::path& folder, const Variant& variant,
                           const Communicator& comm) {
  if (!has_gpu(comm)) return 0;
  driver::Kept kept;
  const driver::Job::Setting setting = setting_for(folder, variant, kept);
  const double first = time_new_job(deck, setting, comm);
  return std::max(0.0, first - time_new_job(deck, setting, comm));
}

Trial::Trial(const driver::Deck& deck, const std::filesystem::path& folder, const Variant& variant,
             const Communicator& comm)
    : deck_(deck), comm_(comm), setting_(setting_for(folder, variant, kept_)) {
  {
    const Stopwatch watch;
    Census census;
    Log quiet;
    driver::Job job(deck, setting_, comm, quiet);
    set_up_seconds_ = comm.max(watch.seconds());
    census.restart();
    const Outcome outcome = solve(job, comm);
    const Tally tally = census.tally();
    has_converged_ = outcome.has_converged;
    timed_ = {load_by_law(deck, job.given_size()), outcome.seconds};
    timed_.load.cost.work = as_on_one_rank(work_of(tally, comm), comm.size());
    if (comm.size() == 1) timed_.load.cost.device_bytes = tally.peak_bytes;
  }
  // Counting slows a GPU down.
  if (has_gpu(comm)) time_again();
}

void Trial::repeat_within(double seconds) {
  const Stopwatch watch;
  for (int count = 0; count < most_repeats && comm_.max(watch.seconds()) + timed_.seconds < seconds; ++count)
    time_again();
}

void Trial::time_again() { timed_.seconds = std::min(timed_.seconds, time_new_job(deck_, setting_, comm_)); }

}  // namespace sprue::predict
