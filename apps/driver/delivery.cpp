#include "apps/driver/delivery.hpp"

#include <fmt/format.h>

#include "core/base/files.hpp"
#include "io/deck/deck.hpp"
#include "io/report/page.hpp"
#include "io/report/scene.hpp"

namespace sprue::driver {

Delivery::Delivery(const Request& request, const Deck& deck, Checkpoints& checkpoints, StageTimes& times)
    : OutputFolder(checkpoints.folder(), io::read_output_options(deck.root()["output"])),
      title_(request.deck.filename().string()),
      deck_text_(io::deck_text(deck.root().as_written())),
      checkpoints_(checkpoints),
      times_(times),
      team_(checkpoints.folder().comm()) {}

void Delivery::waypoint(const Archive::Listing& list) {
  checkpoints_.waypoint(solve_.value(), [&](Archive& archive) {
    keep(archive);
    list(archive);
  });
}

Results Delivery::solve(Job& job, Log& log) {
  if (checkpoints_.holds(solve_.emplace(Solve{job, "delivered"}))) await_checkpoint();
  if (job.part() != nullptr) begin_series(*job.part());
  team_.begin_solve();
  Results results = job.solve(*this, log);
  team_.end_solve();
  times_.end_of("solve");
  return results;
}

void Delivery::finish(const Job& job, std::vector<std::string> description, Results& results, Log& log) {
  io::Claim& folder = checkpoints_.folder();
  end_series(results, log);
  const Part* part = job.part();
  const std::string beside =
      part == nullptr
          ? std::string(io::states_name) + " beside it in a spreadsheet"
          : write_fields(*part, results.fields, results.cell_fields, results.high_order) + " beside it in ParaView";
  times_.end_of("output");

  const report::Context context{title_, log.warnings(), std::move(description), deck_text_,
                                part != nullptr ? report::scene_of(*part, results, folder.comm()) : ""};
  times_.end_of("report");
  results.set({"warnings"}, log.warnings());
  team_.report(times_, results);
  checkpoints_.report(results);
  const std::filesystem::path page = folder.take("report.html");
  folder.comm().on_root([&] { write_file(page, report::page_of(context, results, history())); });
  write_summary(results);
  checkpoints_.finish(results);

  log.say(fmt::format("\n{}\n", fmt::join(results.story, "\n")));
  for (const std::string& line : team_.remarks()) log.say(line);
  log.say(fmt::format("That took {:.2f} s on {}. Open {} in a browser, or {}.", results.number("run.seconds.total"),
                      team_.describe(), page.string(), beside));
}

}  // namespace sprue::driver
