#include "apps/driver/study_run.hpp"

#include "apps/driver/delivery.hpp"
#include "apps/study/findings.hpp"
#include "apps/study/read.hpp"
#include "apps/study/reader.hpp"
#include "apps/study/study.hpp"
#include "core/base/signals.hpp"

namespace sprue::driver {
namespace {

// A run that has all the ranks goes into the study's checkpoints.
class SavedRun : public study::Reader {
 public:
  SavedRun(const study::Plan& plan, Solve solve, Checkpoints& checkpoints)
      : Reader(plan), solve_(std::move(solve)), checkpoints_(checkpoints) {}

  void waypoint(const Archive::Listing& list) override {
    try {
      checkpoints_.waypoint(solve_, list);
    } catch (const SharedError& error) {
      throw study::Halt(error);
    } catch (const InputError& error) {
      throw study::Halt(SharedError(error.status(), error.what()));
    }
  }

 private:
  Solve solve_;
  Checkpoints& checkpoints_;
};

// One of several at a time is given up at a signal, and made again after a restart.
class ParallelRun : public study::Reader {
 public:
  ParallelRun(const study::Plan& plan, const Communicator& ranks) : Reader(plan), ranks_(ranks) {}

  void waypoint(const Archive::Listing& /*list*/) override {
    if (ranks_.any(stop_signal() > 0)) throw SharedError(Status::stopped, "The run was stopped.");
  }

 private:
  Communicator ranks_;
};

}  // namespace

Results run_study(const Request& request, const Deck& deck, const std::vector<Physics>& offered, io::Claim& claim,
                  StageTimes& times, Log& log) {
  const Communicator& comm = claim.comm();
  const std::filesystem::path folder = request.deck.parent_path();
  const study::Plan plan = study::read_plan(deck.root(), deck.key());
  study::Crew crew(comm, plan.ranks_per_run);
  Kept kept;
  // The deck as it is drawn is set up first, so a fault that every run would meet is told once, as bad input.
  Log unheard;
  Checkpoints checkpoints(request, Job(deck, {folder, &times, &kept}, comm, unheard), claim, log);
  if (checkpoints.finished_earlier()) return *checkpoints.finished_earlier();
  const std::vector<std::string> planned = plan.describe();
  for (const std::string& line : planned) log.say(line);

  const auto solve = [&](const study::Design& design, const Communicator& ranks) {
    Log quiet;
    const Deck own(design.deck, offered);
    Job job(own, {folder, nullptr, &kept}, ranks, quiet);
    if (ranks.size() < comm.size()) {
      ParallelRun run(plan, ranks);
      return job.solve(run, quiet);
    }
    SavedRun run(plan, {job, study::name_of(design.values)}, checkpoints);
    return job.solve(run, quiet);
  };
  const auto open_folder = [&] { return checkpoints.folder().take("study.csv"); };
  study::Ledger ledger(plan, crew, {solve, open_folder, [&] { checkpoints.waypoint(); }}, log);
  checkpoints.always_keep([&](Archive& archive) { ledger.keep(archive); });
  study::conduct(ledger, log);

  // The runs kept no fields, so the best is made once more.
  const Deck best(ledger.best_design().deck, offered);
  Job job(best, {folder, nullptr, &kept}, comm, log);
  Delivery delivery(request, deck, checkpoints, times);
  Results results = delivery.solve(job, log);
  study::add_findings(ledger, results, log);
  std::vector<std::string> description = job.describe();
  description.insert(description.end(), planned.begin(), planned.end());
  delivery.finish(job, std::move(description), results, log);
  return results;
}

}  // namespace sprue::driver
