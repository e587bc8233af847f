#include "physics/infusion/model.hpp"

#include "physics/infusion/describe.hpp"
#include "physics/infusion/fill.hpp"
#include "physics/infusion/history.hpp"
#include "physics/infusion/prepare.hpp"
#include "physics/infusion/report.hpp"

namespace sprue::infusion {
namespace {

class InfusionSimulation : public Simulation {
 public:
  InfusionSimulation(const Case& setup, const Domain& domain, Log& log)
      : setup_(setup), mould_(setup, domain, log), sensors_(setup.sensors, mould_) {
    refuse_endless_history(setup, mould_);
  }

  std::vector<std::string> describe() const override {
    return describe_case(setup_, mould_.volume, mould_.ports.node_counts());
  }

  Results solve(Recorder& recorder, Log& log) override {
    return report(setup_, fill(setup_, mould_, sensors_, recorder, log));
  }

  const Part* own_part() const override { return mould_.darcy.layers ? &mould_.darcy.layers->part : nullptr; }

 private:
  const Case& setup_;
  Mould mould_;
  Sensors sensors_;
};

class InfusionModel : public Model {
 public:
  explicit InfusionModel(Case setup) : setup_(std::move(setup)) {}

  void prepare(HostMesh& mesh, Log& log) const override { infusion::prepare(setup_, mesh, log); }
  Bands bands(const HostMesh& mesh) const override { return bands_around_gates(setup_, mesh); }
  std::unique_ptr<Simulation> set_up(const Domain& domain, Log& log) const override {
    return std::make_unique<InfusionSimulation>(setup_, domain, log);
  }

 private:
  Case setup_;
};

std::unique_ptr<Model> read(const Entry& deck, Log& log) {
  return std::make_unique<InfusionModel>(read_case(deck, log));
}

}  // namespace

Physics physics() { return {"infusion", deck_keys(), read}; }

}  // namespace sprue::infusion
