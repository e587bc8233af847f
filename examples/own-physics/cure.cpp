#include "cure.hpp"

#include <cmath>

#include "core/base/words.hpp"
#include "core/device/formula.hpp"
#include "core/device/keeping.hpp"
#include "core/domain/domain.hpp"

namespace cure {
namespace {

using namespace sprue;

struct Resin {
  double rate;        // 1/s
  double activation;  // K
  double order;
};

struct Case {
  Resin resin;
  Expression temperature;
  double end;  // s
  int steps;
};

// The checks, the units, the suggestions for a misspelt key and the schema all come from these.
std::vector<Key> keys() {
  return {
      key::table("resin", "How it cures.",
                 {key::quantity("rate", dim::number / dim::time, "The factor of Arrhenius's law.").required().above(0),
                  key::difference("activation", dim::temperature, "The activation energy over R.").required(),
                  key::quantity("order", dim::number, "Of the reaction.").defaults_to("1").at_least(1)})
          .required(),
      key::expression("temperature", dim::temperature, "Of the part.").required().above(0),
      key::table("time", "How long it is held there.",
                 {key::quantity("end", dim::time, "The length of the cycle.").required().above(0),
                  key::integer("steps", "Equal steps.").defaults_to("100").at_least(1)})
          .required()};
}

// One step of the midpoint rule. Ghosts work out their own values, so nothing is exchanged.
void advance(const Resin& resin, const Formulas& temperature, const In<Vec3>& points, double step,
             const Out<double>& cure) {
  Kokkos::parallel_for(
      "cure::advance", Range(0, size_of(cure)), KOKKOS_LAMBDA(Index node) {
        const double change = step * resin.rate * std::exp(-resin.activation / temperature(0, points(node)));
        const double halfway = math::min(1.0, cure(node) + change / 2 * std::pow(1 - cure(node), resin.order));
        cure(node) = math::min(1.0, cure(node) + change * std::pow(1 - halfway, resin.order));
      });
}

double least_of(const In<double>& cure, const Communicator& comm) {
  double least = 0;
  Kokkos::parallel_reduce(
      "cure::least", Range(0, size_of(cure)),
      KOKKOS_LAMBDA(Index node, double& low) { low = math::min(low, cure(node)); }, Kokkos::Min<double>(least));
  return comm.min(least);
}

class Curing : public Simulation {
 public:
  Curing(const Case& setup, const Domain& domain) : setup_(setup), domain_(domain) {}

  std::vector<std::string> describe() const override {
    return {"The resin cures for " + words::duration(setup_.end) + "."};
  }

  Results solve(Recorder& recorder, Log& /*log*/) override {
    const Formulas temperature({setup_.temperature});
    const Out<double> cure("cure::cure", domain_.nodes().size());
    const double step = setup_.end / setup_.steps;
    recorder.begin_history({"time", "least_cure"});
    for (int done = 0; done < setup_.steps; ++done) {
      // This is all that checkpoints, signals and --restart need.
      recorder.waypoint([&](Archive& archive) {
        archive.keep("cure.steps", done);
        keep(archive, "cure", roll_of_nodes(domain_), cure);
      });
      advance(setup_.resin, temperature, domain_.points(), step, cure);
      recorder.add_row({(done + 1) * step, least_of(cure, domain_.comm())});
    }

    Results results;
    results.set({"least_cure"}, least_of(cure, domain_.comm()));
    results.story = {"The least cured place has reached " + words::percent(results.number("least_cure")) + "."};
    results.highlights = {"least_cure"};
    results.time = setup_.end;
    results.fields = {{"cure", to_host(cure)}};
    return results;
  }

 private:
  const Case& setup_;
  const Domain& domain_;
};

class CureModel : public Model {
 public:
  explicit CureModel(Case setup) : setup_(std::move(setup)) {}

  // Each step reads a node's position, and reads its cure twice and writes it once.
  Cost cost(const MeshSize& size) const override {
    return {Work{48, 1, 1, 0, 1}.times(setup_.steps, size.nodes), 32 * size.nodes, 200 * size.nodes};
  }
  void prepare(HostMesh& /*mesh*/, Log& /*log*/) const override {}
  std::unique_ptr<Simulation> set_up(const Domain& domain, Log& /*log*/) const override {
    return std::make_unique<Curing>(setup_, domain);
  }

 private:
  Case setup_;
};

std::unique_ptr<Model> read(const Entry& deck, Log& /*log*/) {
  const Entry resin = deck["resin"];
  return std::make_unique<CureModel>(
      Case{{resin["rate"].number(), resin["activation"].number(), resin["order"].number()},
           deck["temperature"].expression(),
           deck["time"]["end"].number(),
           deck["time"]["steps"].integer()});
}

}  // namespace

Physics physics() { return {"cure", keys(), read}; }

}  // namespace cure
