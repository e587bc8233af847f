#include "apps/driver/delivery.hpp"

#include <fmt/format.h>

#include "core/base/files.hpp"
#include "core/base/machine.hpp"
#include "core/base/words.hpp"
#include "core/device/session.hpp"
#include "io/deck/deck.hpp"
#include "io/report/page.hpp"
#include "io/report/scene.hpp"

namespace sprue::driver {
namespace {

void report_run(const StageTimes& times, const Communicator& comm, Results& results) {
  results.set({"run", "version"}, std::string(SPRUE_VERSION));
  results.set({"run", "backend"}, backend_name());
  results.set({"run", "ranks"}, std::int64_t{comm.size()});
  results.set({"run", "threads"}, std::int64_t{thread_count()});
  times.report(results);
  results.set({"run", "peak_memory"}, comm.max(peak_memory()));
}

std::string describe_machine(const Communicator& comm) {
  const std::string each = backend_name() == "Cuda" ? "a GPU" : words::count(thread_count(), "thread");
  return comm.size() == 1 ? each : fmt::format("{} ranks, each with {}", comm.size(), each);
}

}  // namespace

Delivery::Delivery(const std::filesystem::path& folder, std::string title, const Deck& deck, StageTimes& times,
                   const Communicator& comm)
    : title_(std::move(title)),
      deck_text_(io::deck_text(deck.root().as_written())),
      times_(times),
      comm_(comm),
      output_(comm, folder, io::read_output_options(deck.root()["output"])) {}

Results Delivery::solve(Job& job, Log& log) {
  output_.begin_series(job.part());
  Results results = job.solve(output_, log);
  times_.end_of("solve");
  return results;
}

void Delivery::finish(const Job& job, std::vector<std::string> description, Results& results, Log& log) {
  output_.end_series(results, log);
  const std::string fields = output_.write_fields(job.part(), results.fields, results.cell_fields);
  times_.end_of("output");

  const report::Context context{title_, log.warnings(), std::move(description), deck_text_,
                                report::scene_of(job.part(), results, comm_)};
  times_.end_of("report");
  results.set({"warnings"}, log.warnings());
  report_run(times_, comm_, results);
  comm_.on_root([&] { write_file(output_.report_path(), report::page_of(context, results, output_.history())); });
  output_.write_summary(results);

  log.say(fmt::format("\n{}\n", fmt::join(results.story, "\n")));
  log.say(fmt::format("That took {:.2f} s on {}. Open {} in a browser, or {} beside it in ParaView.",
                      results.number("run.seconds.total"), describe_machine(comm_), output_.report_path().string(),
                      fields));
}

}  // namespace sprue::driver
