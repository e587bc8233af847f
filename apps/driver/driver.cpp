#include "apps/driver/driver.hpp"

#include "apps/driver/delivery.hpp"
#include "apps/driver/study_run.hpp"
#include "apps/study/read.hpp"
#include "core/base/words.hpp"

namespace sprue::driver {
namespace {

// A run that fails is no fault of the study, but the first may show a slip that all would meet.
void check_study(const study::Plan& plan, const Request& request, const std::vector<Physics>& offered,
                 const Communicator& comm, Log& log) {
  for (const std::string& line : plan.describe()) log.say(line);
  if (!plan.results().empty()) log.say("The names of its results are checked by its first run.");
  const study::Design first = plan.design(0, plan.first_shares());
  try {
    Log quiet;
    const Deck deck(first.deck, offered);
    const Job job(deck, {request.deck.parent_path()}, comm, quiet);
  } catch (const Error& error) {
    if (error.status() != Status::bad_input) throw;
    log.warn(std::string("The study's first run will fail. ") + error.what());
  }
}

}  // namespace

Results run(const Request& request, const std::vector<Physics>& offered, const Communicator& comm, Log& log) {
  StageTimes times(comm);
  io::Claim claim(comm, request.output.value_or(request.deck.stem() += ".out"), log, request.restarts);
  const Deck deck(request.deck, request.overrides, offered, comm);
  if (deck.root()["study"].given()) return run_study(request, deck, offered, claim, times, log);

  Job job(deck, {request.deck.parent_path(), &times}, comm, log);
  Checkpoints checkpoints(request, job, claim, log);
  if (checkpoints.finished_earlier()) return *checkpoints.finished_earlier();
  Delivery delivery(request, deck, checkpoints, times);
  Results results = delivery.solve(job, log);
  delivery.finish(job, job.describe(), results, log);
  return results;
}

void check(const Request& request, const std::vector<Physics>& offered, const Communicator& comm, Log& log) {
  const Deck deck(request.deck, request.overrides, offered, comm);
  std::optional<study::Plan> plan;
  if (deck.root()["study"].given()) plan = study::read_plan(deck.root(), deck.key());
  const Job job(deck, {request.deck.parent_path(), nullptr, nullptr, true}, comm, log);
  for (const std::string& line : job.describe()) log.say(line);
  if (plan) check_study(*plan, request, offered, comm, log);
  log.say(log.warnings().empty()
              ? "The deck is ready to run."
              : "The deck can run, with " + words::count(count_of(log.warnings()), "warning") + " above.");
}

void info(const std::filesystem::path& mesh, const Communicator& comm, Log& log) {
  comm.on_root([&] {
    const std::string text = io::describe_mesh_file(mesh, log);
    log.say(text.substr(0, text.find_last_not_of('\n') + 1));
  });
}

}  // namespace sprue::driver
