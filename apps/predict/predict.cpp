#include "apps/predict/predict.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "apps/driver/footprint.hpp"
#include "apps/predict/calibrate.hpp"
#include "apps/predict/coarse_copy.hpp"
#include "apps/predict/without_mesh.hpp"
#include "core/base/words.hpp"
#include "core/device/session.hpp"

namespace sprue::predict {
namespace {

using Json = nlohmann::ordered_json;

// A copy of this size takes about a second on a core, and its iterations tell those of the case.
constexpr double copy_cells = 25000;
// Where a cell holds many unknowns, fewer cells take as long. Their arrays then have about this size.
constexpr double most_copy_bytes = 1.5e8;
// To time this machine by, it must keep a GPU or many threads busy.
constexpr double copy_cells_on_gpu = 1e6;

// So many ranks fare much as one does with as many threads.
constexpr int few_ranks = 4;

// The copy's counts, grown as the laws say that they grow.
Load grown(const Load& counted, const Load& law_of_copy, Load law) {
  for (double Work::*count : {&Work::bytes, &Work::launches, &Work::returns, &Work::exchanges, &Work::sums})
    law.cost.work.*count *= counted.cost.work.*count / law_of_copy.cost.work.*count;
  law.cost.device_bytes *= counted.cost.device_bytes / law_of_copy.cost.device_bytes;
  return law;
}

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
        copy_cells_(cells_for_copy(deck_)),
        survey_(survey_mesh(deck_, folder_, copy_cells_)),
        load_(load_by_law(deck_, survey_.size.refined(deck_.root()["mesh"]["refine"].integer()))) {
    if (machine_.gpus > 0 || !machine_.has_threads) crew_.threads = 1;
    if (deck_.root()["study"].given()) notes_.emplace_back("This is one run of the study.");
    if (survey_.coarseness) copy_ = try_copy();
    if (copy_)
      load_ = grown(copy_->load, load_by_law(deck_, copy_->load.size), load_);
    else
      notes_.emplace_back("No coarse copy could be run, so the iterations are those of a typical case of this size.");
    fitness_ = find_fitness(offered);
    if (crew_.ranks > few_ranks && machine_.timed_ranks == 1)
      notes_.emplace_back(
          "The machine was timed on one rank, and many may fare quite otherwise. For a surer figure, start "
          "'sprue bench machine' by mpirun as you will the run, and give its file to --machine.");
  }

  Json to_json() const {
    const Timing timing = timing_of(load_, crew_, machine_, fitness_);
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
    json["basis"] = copy_ ? "copy" : "law";
    if (copy_) json["copy"] = {{"cells", whole(copy_->load.size.cells)}, {"seconds", copy_->seconds}};
    json["notes"] = notes_;
    return json;
  }

 private:
  int usual_threads(int ranks) const {
    if (is_local_ && std::getenv("OMP_NUM_THREADS") != nullptr) return thread_count();
    return std::max(1, machine_.cores / ranks);
  }

  int copy_refinements() const {
    const double busy = !is_local_ ? 1 : gpu_in_use() ? copy_cells_on_gpu / copy_cells : thread_count();
    const double most = std::min(busy * copy_cells_, 1.1 * load_.size.cells);
    int levels = 0;
    while (survey_.coarse_size.refined(levels + 1).cells <= most) ++levels;
    return levels;
  }

  // A gate may find no node on a coarse mesh, or a flow not settle there. On the deck's own mesh, that is its fault.
  std::optional<Timed> try_copy() {
    try {
      const Trial trial = run_trial(deck_, folder_, {*survey_.coarseness, copy_refinements()}, alone_);
      if (!trial.converged) notes_.emplace_back("The coarse copy did not converge, and the run may not either.");
      return trial.timed;
    } catch (const Error& error) {
      const bool is_own_mesh = survey_.coarseness == 1 && deck_.root()["mesh"]["refine"].integer() == 0;
      if (error.status() != Status::bad_input || is_own_mesh) throw;
      notes_.push_back(std::string("The coarse copy was refused, and the run may be too. ") + error.what());
      return std::nullopt;
    }
  }

  Fitness find_fitness(const std::vector<Physics>& offered) {
    const std::string& physics = deck_.physics().name;
    if (const auto known = machine_.fitness.find(physics); known != machine_.fitness.end()) return known->second;
    if (is_local_ && copy_) return fitness_for({*copy_}, crew_of(alone_), machine_);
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

  Communicator alone_;
  const driver::Deck& deck_;
  std::filesystem::path folder_;
  bool is_local_;
  Machine machine_;
  Crew crew_;
  double copy_cells_;
  Survey survey_;
  Load load_;
  std::optional<Timed> copy_;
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
