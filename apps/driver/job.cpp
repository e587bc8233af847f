#include "apps/driver/job.hpp"

#include <fmt/format.h>

#include "apps/driver/identity.hpp"
#include "apps/driver/team.hpp"
#include "core/base/words.hpp"
#include "core/geometry/listing.hpp"
#include "core/mesh/description.hpp"
#include "core/mesh/quality.hpp"
#include "io/deck/deck.hpp"

namespace sprue::driver {
namespace {

void describe_groups_and_gaps(const HostMesh& mesh, const MeshNeeds& needs, Log& log) {
  const std::vector<std::string> groups = list_groups(mesh, false);
  if (!groups.empty()) log.say(fmt::format("Its groups:\n{}", fmt::join(groups, "\n")));
  if (const std::optional<Gap> gap = gap_of_fewest_cells(mesh, needs.has_regions))
    log.say("Where it has the fewest across a gap, there are " + describe(*gap) + ".");
}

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

}  // namespace

Job::Job(const Deck& deck, const Setting& setting, const Communicator& comm, Log& log) : deck_(deck), comm_(comm) {
  if (deck.physics().has_mesh())
    set_up_on_mesh(setting, log);
  else
    without_mesh_ = deck.physics().set_up(deck.root(), {comm, speed_among(comm), io::read_yaml}, log);
  if (setting.times != nullptr) setting.times->end_of("setup");
}

void Job::set_up_on_mesh(const Setting& setting, Log& log) {
  const Physics& physics = deck_.physics();
  comm_.agree_on([&] { model_ = physics.read(deck_.root(), log); });  // a rank may not see a file that it names
  const Entry entry = deck_.root()["mesh"];
  HostMesh mesh;
  comm_.on_root([&] {
    MeshNeeds needs = physics.mesh_needs;
    needs.spots = model_->spots();
    needs.coarseness = setting.coarseness;
    mesh = setting.kept != nullptr ? setting.kept->mesh.load(entry, setting.folder, needs, log)
                                   : io::load_mesh(entry, setting.folder, needs, log);
    mesh_digest_ = digest_of(mesh);
    log.say("The mesh is a " + describe_size(mesh) + ".");
    if (setting.lists_groups) describe_groups_and_gaps(mesh, needs, log);
  });
  mesh_digest_ = comm_.broadcast(mesh_digest_);
  if (setting.times != nullptr) setting.times->end_of("mesh");

  const int levels = setting.refinements.value_or(entry["refine"].integer());
  const Refinement refinement{levels, levels > 0 ? entry["refine"].place() : entry.place()};
  set_up_ = std::make_unique<SetUp>(*model_, std::move(mesh), refinement, comm_, log,
                                    setting.kept != nullptr ? &setting.kept->ground : nullptr);
  nodes_ = comm_.sum<GlobalIndex>(set_up_->part().owned_nodes);
  cells_ = comm_.sum<GlobalIndex>(set_up_->part().owned_cell_count());
  if (refinement.levels > 0 || simulation().own_part() != nullptr)
    log.say(fmt::format("It is solved on {} and {}.", words::count(cells_, "cell"), words::count(nodes_, "node")));
}

MeshSize Job::given_size() const {
  const Part& part = set_up_->given_part();
  const MeshSize with_ghosts = MeshSize::of(part.mesh);
  const double cells = comm_.sum<double>(part.owned_cell_count());
  return {comm_.max(with_ghosts.dimension), cells, comm_.sum<double>(part.owned_nodes),
          cells * comm_.sum(with_ghosts.corners) / comm_.sum(with_ghosts.cells)};
}

Results Job::solve(Recorder& recorder, Log& log) {
  Results results = simulation().solve(recorder, log);
  results.set({"warnings"}, log.warnings());
  if (set_up_ == nullptr) return results;
  if (!results.converged) results.story.push_back(describe_worst_cell(set_up_->part(), comm_));
  results.set({"mesh", "nodes"}, nodes_);
  results.set({"mesh", "cells"}, cells_);
  return results;
}

}  // namespace sprue::driver
