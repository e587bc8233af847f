#include "apps/driver/driver.hpp"

#include <fmt/format.h>

#include "apps/driver/deck.hpp"
#include "apps/driver/set_up.hpp"
#include "core/base/machine.hpp"
#include "core/base/stopwatch.hpp"
#include "core/base/words.hpp"
#include "core/device/session.hpp"
#include "core/geometry/listing.hpp"
#include "core/mesh/description.hpp"
#include "core/mesh/quality.hpp"
#include "io/mesh/load.hpp"
#include "io/output/output_folder.hpp"

namespace sprue::driver {
namespace {

// The wall time of each stage, as the slowest rank saw it.
class StageTimes {
 public:
  explicit StageTimes(const Communicator& comm) : comm_(comm) {}

  void end_of(const char* stage) {
    wait_for_device();
    seconds_.emplace_back(stage, comm_.max(stage_.seconds()));
    stage_.lap();
  }

  void report(Results& results) const {
    for (const auto& [stage, seconds] : seconds_) results.set({"run", "seconds", stage}, seconds);
    results.set({"run", "seconds", "total"}, comm_.max(whole_.seconds()));
  }

 private:
  Communicator comm_;
  Stopwatch whole_;
  Stopwatch stage_;
  std::vector<std::pair<const char*, double>> seconds_;
};

void describe_groups_and_gaps(const HostMesh& mesh, const MeshNeeds& needs, Log& log) {
  const std::vector<std::string> groups = list_groups(mesh, false);
  if (!groups.empty()) log.say(fmt::format("Its groups:\n{}", fmt::join(groups, "\n")));
  if (const std::optional<Gap> gap = gap_of_fewest_cells(mesh, needs.has_regions))
    log.say("Where it has the fewest across a gap, there are " + describe(*gap) + ".");
}

// A deck taken as far as it can go without solving.
struct Job {
  Job(const Request& request, const std::vector<Physics>& offered, const Communicator& comm, bool tells_all, Log& log)
      : times(comm), deck(request.deck, request.overrides, offered, comm) {
    comm.agree_on([&] { model = deck.physics().read(deck.root(), log); });  // a rank may not see a file that it names
    const Entry mesh_entry = deck.root()["mesh"];
    HostMesh mesh;
    comm.on_root([&] {
      MeshNeeds needs = deck.physics().mesh_needs;
      needs.spots = model->spots();
      mesh = io::load_mesh(mesh_entry, request.deck.parent_path(), needs, log);
      log.say("The mesh is a " + describe_size(mesh) + ".");
      if (tells_all) describe_groups_and_gaps(mesh, needs, log);
    });
    times.end_of("mesh");

    const Refinement refinement{mesh_entry["refine"].integer(), mesh_entry["refine"].place()};
    set_up.emplace(*model, std::move(mesh), refinement, comm, log);
    nodes = comm.sum<GlobalIndex>(set_up->part().owned_nodes);
    cells = comm.sum<GlobalIndex>(set_up->part().owned_cell_count());
    if (refinement.levels > 0 || set_up->simulation().own_part() != nullptr)
      log.say(fmt::format("It is solved on {} and {}.", words::count(cells, "cell"), words::count(nodes, "node")));
    times.end_of("setup");
  }

  StageTimes times;
  Deck deck;
  std::unique_ptr<Model> model;
  std::optional<SetUp> set_up;
  GlobalIndex nodes = 0;
  GlobalIndex cells = 0;
};

struct WorstCell {
  double quality = 2;
  GlobalIndex tag = 0;
  Vec3 centre = {};
  bool operator<(const WorstCell& other) const { return quality < other.quality; }
};

// Collective.
std::string describe_worst_cell(const Part& part, const Communicator& comm) {
  WorstCell worst;
  for (const auto& [cell, condition, quality] : worst_cells(part.mesh, 1))
    worst = {quality, part.mesh.blocks[cell.shape].tags[cell.index], part.mesh.centre(cell.shape, cell.index)};
  worst = comm.least(worst);
  return fmt::format("The worst is cell {} at {}, with a quality of {:.2g}, where 1 is regular and 0 is flat.",
                     worst.tag, words::position(worst.centre), worst.quality);
}

void report_run(const Job& job, const Communicator& comm, const Log& log, Results& results) {
  results.set({"warnings"}, log.warnings());
  results.set({"mesh", "nodes"}, job.nodes);
  results.set({"mesh", "cells"}, job.cells);
  results.set({"run", "version"}, std::string(SPRUE_VERSION));
  results.set({"run", "backend"}, backend_name());
  results.set({"run", "ranks"}, std::int64_t{comm.size()});
  results.set({"run", "threads"}, std::int64_t{thread_count()});
  job.times.report(results);
  results.set({"run", "peak_memory"}, comm.max(peak_memory()));
}

std::string describe_machine(const Communicator& comm) {
  const std::string each = backend_name() == "Cuda" ? "a GPU" : words::count(thread_count(), "thread");
  return comm.size() == 1 ? each : fmt::format("{} ranks, each with {}", comm.size(), each);
}

}  // namespace

Results run(const Request& request, const std::vector<Physics>& offered, const Communicator& comm, Log& log) {
  Job job(request, offered, comm, false, log);
  const std::filesystem::path folder = request.output.value_or(request.deck.stem() += ".out");
  io::OutputFolder output(comm, folder);
  Results results = job.set_up->simulation().solve(output, log);
  job.times.end_of("solve");
  if (!results.converged) results.story.push_back(describe_worst_cell(job.set_up->part(), comm));

  const std::string fields = output.write_fields(job.set_up->part(), results.fields, results.cell_fields);
  job.times.end_of("output");
  report_run(job, comm, log, results);
  output.write_summary(results);

  log.say(fmt::format("\n{}\n", fmt::join(results.story, "\n")));
  log.say(fmt::format("That took {:.2f} s on {}. The results are in {}; open {} in ParaView.",
                      results.number("run.seconds.total"), describe_machine(comm), folder.string(), fields));
  return results;
}

void check(const Request& request, const std::vector<Physics>& offered, const Communicator& comm, Log& log) {
  Job job(request, offered, comm, true, log);
  for (const std::string& line : job.set_up->simulation().describe()) log.say(line);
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
