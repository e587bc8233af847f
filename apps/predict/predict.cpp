#include "apps/predict/predict.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "apps/driver/footprint.hpp"
#include "apps/predict/calibrate.hpp"
#include "apps/predict/coarse_copy.hpp"
#include "apps/predict/copies.hpp"
#include "apps/predict/without_mesh.hpp"
#include "core/base/stopwatch.hpp"
#include "core/base/words.hpp"
#include "core/device/session.hpp"
#include "io/mesh/load.hpp"

namespace sprue::predict {
namespace {

using Json = nlohmann::ordered_json;

// A copy of this size takes about a second on a core, and its iterations tell those of the case.
constexpr double copy_cells = 25000;
// Where a cell holds many unknowns, fewer cells take as long. Their arrays then have about this size.
constexpr double most_copy_bytes = 1.5e8;
// Finer copies say more of the iterations, of the cache, and of how many threads or a GPU fare when they are busy.
// They are solved for as long as the prediction should end within this share of the run, and these bounds, s.
constexpr double patience_over_run = 0.07;
constexpr double least_patience = 5;
constexpr double most_patience = 15;
// Of the time that is then left, this share goes to timing the finest again.
constexpr double share_for_repeats = 0.6;
constexpr double share_of_memory = 0.3;
// A run of fewer cells than this many copies is not worth a second one.
constexpr double least_run_for_neighbour = 3;

// So many ranks fare much as one does with as many threads.
constexpr int few_ranks = 4;

double cells_for_copy(const driver::Deck& deck) {
  const MeshSize hexahedra{3, copy_cells, copy_cells, 8 * copy_cells};
  return copy_cells * std::min(1.0, most_copy_bytes / load_by_law(deck, hexahedra).cost.device_bytes);
}

class Prediction {
 public:
  /// It borrows the deck.
  Prediction(const driver::Deck& deck, const Request& request, const std::vector<Physics>& offered, int ranks)
      : alone_(MPI_COMM_SELF),
        deck_(deck),
        folder_(request.run.deck.parent_path()),
        is_local_(!request.machine),
        machine_(is_local_ ? measure_machine(alone_, false) : read_machine(*request.machine)),
        crew_{ranks, request.threads.value_or(usual_threads(ranks))},
        survey_(survey_mesh(deck_, folder_, cells_for_copy(deck_))),
        law_(load_by_law(deck_, survey_.size.refined(deck_.root()["mesh"]["refine"].integer()))),
        copies_(deck_, folder_, alone_) {
    if (machine_.gpus > 0 || !machine_.has_threads) crew_.threads = 1;
    if (deck_.root()["study"].given()) notes_.emplace_back("This is one run of the study.");
    if (survey_.coarseness) solve_first_copy();
    if (has_copy() && copies_.have_converged()) solve_further_copies();
    if (!has_copy())
      notes_.emplace_back("No coarse copy could be run, so the iterations are those of a typical case of this size.");
    if (!copies_.have_converged()) notes_.emplace_back("The coarse copy did not converge, and the run may not either.");
    load_ = copies_.correct(law_);
    fitness_ = find_fitness(offered);
    if (crew_.ranks > few_ranks && machine_.timed_ranks == 1)
      notes_.emplace_back(
          "The machine was timed on one rank, and many may fare quite otherwise. For a surer figure, start "
          "'sprue bench machine' by mpirun as you will the run, and give its file to --machine.");
  }

  Json to_json() const {
    Timing timing = timing_of(load_, crew_, machine_, fitness_);
    timing.launches += machine_.first_launches;
    const auto whole = [](double value) { return std::llround(value); };
    const Work& work = load_.cost.work;
    Json json{{"seconds",
               {{"solve", timing.total()},
                {"kernels", timing.kernels},
                {"launches", timing.launches},
                {"messages", timing.messages}}}};
    add_memory(json);
    json["ranks"] = crew_.ranks;
    json["threads"] = crew_.threads;
    json["machines"] = crew_.machines(machine_);
    json["machine"] = machine_.name;
    json["mesh"] = {
        {"cells", whole(load_.size.cells)}, {"nodes", whole(load_.size.nodes)}, {"estimated", survey_.is_estimated}};
    json["work"] = {{"bytes", work.bytes},
                    {"launches", whole(work.launches + work.returns)},
                    {"exchanges", whole(work.exchanges)},
                    {"sums", whole(work.sums)}};
    json["basis"] = has_copy() ? "copy" : "law";
    if (has_copy()) {
      const Timed& finest = copies_.times().back();
      json["copy"] = {{"cells", whole(finest.load.size.cells)}, {"seconds", finest.seconds}};
    }
    json["notes"] = notes_;
    return json;
  }

 private:
  int usual_threads(int ranks) const {
    if (is_local_ && std::getenv("OMP_NUM_THREADS") != nullptr) return thread_count();
    return std::max(1, machine_.cores / ranks);
  }

  bool has_copy() const { return !copies_.times().empty(); }
  Fitness fitness_of_copies() const { return fitness_beyond(copies_.times(), crew_of(alone_), machine_); }

  // A coarse mesh that the deck refines is refined for the copy too.
  Variant first_copy() const {
    const double most = std::min(cells_for_copy(deck_), 1.1 * law_.size.cells);
    Variant variant{*survey_.coarseness};
    while (survey_.coarse_size.refined(variant.refinements + 1).cells <= most) ++variant.refinements;
    return variant;
  }

  double seconds_left() const {
    const double run = timing_of(copies_.correct(law_), crew_, machine_, fitness_of_copies()).total();
    return std::clamp(patience_over_run * run, least_patience, most_patience) - watch_.seconds();
  }

  bool wants_finer_copy() const {
    const MeshSize& size = copies_.times().back().load.size;
    const Load finer = copies_.correct(load_by_law(deck_, size.refined(1)));
    const bool is_nearer = std::sqrt(size.cells * finer.size.cells) < law_.size.cells;
    const driver::Footprint need =
        driver::footprint_of(finer.cost, survey_.coarse_size, finer.size, {1, machine_.gpus > 0});
    const bool fits =
        need.host <= share_of_memory * machine_.memory && need.gpu <= share_of_memory * machine_.gpu_memory;
    const double solve = timing_of(finer, crew_of(alone_), machine_, fitness_of_copies()).total();
    const double set_up = copies_.set_up_seconds() * finer.size.cells / size.cells;
    return is_nearer && fits && set_up + (machine_.gpus > 0 ? 2 : 1) * solve < seconds_left();
  }

  // A gate may find no node on a coarse mesh, or a flow not settle there. On the deck's own mesh, that is its fault.
  void solve_first_copy() {
    try {
      if (is_local_) machine_.first_launches = time_first_launches(deck_, folder_, first_copy(), alone_);
      copies_.start(first_copy());
    } catch (const Error& error) {
      const bool is_own_mesh = survey_.coarseness == 1 && deck_.root()["mesh"]["refine"].integer() == 0;
      if (error.status() != Status::bad_input || is_own_mesh) throw;
      notes_.push_back(std::string("The coarse copy was refused, and the run may be too. ") + error.what());
    }
  }

  // One copy alone may take an iteration more or less than the meshes around it.
  bool wants_neighbour() const {
    return copies_.times().size() == 1 && io::follows_coarseness(deck_.root()["mesh"]) &&
           law_.size.cells > least_run_for_neighbour * copies_.times().back().load.size.cells;
  }

  // A prediction for another machine must not depend on how fast this one is.
  void solve_further_copies() {
    while (is_local_ && wants_finer_copy())
      if (!copies_.refine()) break;
    if (wants_neighbour()) copies_.count_neighbour();
    if (is_local_) copies_.repeat_within(share_for_repeats * seconds_left());
  }

  Fitness find_fitness(const std::vector<Physics>& offered) {
    const std::string& physics = deck_.physics().name;
    if (const auto known = machine_.fitness.find(physics); known != machine_.fitness.end()) return known->second;
    if (is_local_ && has_copy()) return fitness_of_copies();
    if (const std::optional<Calibration> found =
            is_local_ ? calibrate(physics, offered, machine_, 2, alone_) : std::nullopt)
      return found->fitness;
    notes_.push_back("The speed of " + physics + " was not measured on the machine, so a usual one is assumed.");
    return {};
  }

  void add_memory(Json& json) const {
    const auto footprint = [&](bool reads_mesh) {
      driver::Footprint need = driver::footprint_of(load_.cost, survey_.size, load_.size,
                                                    {1.0 / crew_.ranks, machine_.gpus > 0, reads_mesh});
      need.host += machine_.idle_memory;
      return need;
    };
    const driver::Footprint first = footprint(true);
    const double others = (std::min(crew_.ranks, crew_.ranks_a_machine(machine_)) - 1) * footprint(false).host;
    json["peak_memory"] = std::llround(first.host);
    if (machine_.gpus > 0) json["gpu_memory"] = std::llround(first.gpu);
    json["fits"] =
        std::max(first.host, footprint(false).host + others) <= machine_.memory && first.gpu <= machine_.gpu_memory;
  }

  Stopwatch watch_;
  Communicator alone_;
  const driver::Deck& deck_;
  std::filesystem::path folder_;
  bool is_local_;
  Machine machine_;
  Crew crew_;
  Survey survey_;
  Load law_;
  Copies copies_;
  Load load_;
  Fitness fitness_;
  std::vector<std::string> notes_;
};

}  // namespace

std::string predict(const Request& request, const std::vector<Physics>& offered, const Communicator& comm) {
  std::string text;
  comm.on_root([&] {
    const driver::Deck deck(request.run.deck, request.run.overrides, offered, Communicator(MPI_COMM_SELF));
    const int ranks = request.ranks.value_or(comm.size());
    const Json json = deck.physics().has_mesh() ? Prediction(deck, request, offered, ranks).to_json()
                                                : predict_by_trial(deck, request, ranks);
    text = json.dump(2, ' ', false, Json::error_handler_t::replace);
  });
  return text;
}

}  // namespace sprue::predict
