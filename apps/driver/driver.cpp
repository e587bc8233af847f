#include "apps/driver/driver.hpp"

#include "apps/driver/delivery.hpp"
#include "apps/study/findings.hpp"
#include "apps/study/read.hpp"
#include "apps/study/reader.hpp"
#include "apps/study/study.hpp"
#include "core/base/words.hpp"

namespace sprue::driver {
namespace {

std::unique_ptr<Delivery> open_delivery(const Request& request, const Deck& deck, StageTimes& times,
                                        const Communicator& comm) {
  return std::make_unique<Delivery>(request.output.value_or(request.deck.stem() += ".out"),
                                    request.deck.filename().string(), deck, times, comm);
}

Results run_once(const Request& request, const Deck& deck, StageTimes& times, const Communicator& comm, Log& log) {
  Job job(deck, {request.deck.parent_path(), &times}, comm, log);
  const std::unique_ptr<Delivery> delivery = open_delivery(request, deck, times, comm);
  Results results = delivery->solve(job, log);
  delivery->finish(job, job.describe(), results, log);
  return results;
}

Results run_study(const Request& request, const Deck& deck, const std::vector<Physics>& offered, StageTimes& times,
                  const Communicator& comm, Log& log) {
  const std::filesystem::path folder = request.deck.parent_path();
  const study::Plan plan = study::read_plan(deck.root(), deck.key());
  study::Crew crew(comm, plan.ranks_per_run);
  Kept kept;
  {
    // A fault that every run would meet is told once, as bad input.
    Log quiet;
    const Job as_drawn(deck, {folder, &times, &kept}, comm, quiet);
  }
  const std::vector<std::string> planned = plan.describe();
  for (const std::string& line : planned) log.say(line);

  study::Reader reader(plan);
  const auto solve = [&](const Section& section, const Communicator& ranks) {
    Log quiet;
    const Deck design(section, offered);
    return Job(design, {folder, nullptr, &kept}, ranks, quiet).solve(reader, quiet);
  };
  std::unique_ptr<Delivery> delivery;
  const auto open_folder = [&] {
    delivery = open_delivery(request, deck, times, comm);
    return delivery->study_path();
  };
  study::Ledger ledger(plan, crew, solve, open_folder, log);
  study::conduct(ledger, log);

  // The runs kept no fields, so the best is made once more.
  const Deck best(ledger.best_design().deck, offered);
  Job job(best, {folder, nullptr, &kept}, comm, log);
  Results results = delivery->solve(job, log);
  study::add_findings(ledger, results, log);
  std::vector<std::string> description = job.describe();
  description.insert(description.end(), planned.begin(), planned.end());
  delivery->finish(job, std::move(description), results, log);
  return results;
}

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
  const Deck deck(request.deck, request.overrides, offered, comm);
  return deck.root()["study"].given() ? run_study(request, deck, offered, times, comm, log)
                                      : run_once(request, deck, times, comm, log);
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
