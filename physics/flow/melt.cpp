#include "physics/flow/melt.hpp"

#include "core/device/arrays.hpp"
#include "physics/flow/fit_report.hpp"
#include "physics/flow/picard.hpp"
#include "physics/flow/report.hpp"

namespace sprue::flow {

Melt::Melt(const Case& setup, const Domain& domain)
    : setup_(setup),
      mesh_(domain, setup.groups()),
      pattern_(mesh_),
      probes_(mesh_, setup.probes),
      equations_(setup, mesh_) {
  if (setup.fluid.thermal)
    warmth_ = std::make_unique<Warmth>(setup, *setup.fluid.thermal, equations_, pattern_, preconditioners_);
}

std::vector<double> Melt::readings() const {
  std::vector<double> values;
  for (const Opening& opening : openings_of(setup_, equations_))
    values.insert(values.end(), {opening.flow_rate, opening.mean_pressure});
  for (const ProbeReading& probe : read_probes(probes_, equations_, energy())) {
    values.insert(values.end(), {probe.velocity.x, probe.velocity.y, probe.velocity.z, probe.pressure});
    if (warmth_) values.push_back(probe.temperature);
  }
  return values;
}

Watch Melt::watch() const {
  const auto residuals = [this] {
    std::vector<double> norms = residual_norms(equations_);
    if (warmth_) norms.push_back(warmth_->energy().residual());
    return norms;
  };
  Watch watch{{"velocity", "pressure"}, residuals, {}, [this] { return readings(); }};
  watch.fields = [this] { return named_fields(measure(setup_, equations_, energy()).fields, warmth_ != nullptr); };
  if (warmth_) watch.equations.emplace_back("temperature");
  for (const Opening& opening : openings_of(setup_, equations_))
    for (const char* quantity : {".flow_rate", ".mean_pressure"})
      watch.quantities.push_back(setup_.boundaries[opening.label].group.name + quantity);
  for (const Probe& probe : setup_.probes) {
    for (const char* quantity : {".velocity.0", ".velocity.1", ".velocity.2", ".pressure"})
      watch.quantities.push_back(probe.name + quantity);
    if (warmth_) watch.quantities.push_back(probe.name + ".temperature");
  }
  return watch;
}

// Where the viscosity does not depend on the temperature, the coupled algorithm settles the flow first.
Outcome Melt::solve(Recorder& recorder, Log& log) {
  const SolverSettings& settings = setup_.solver;
  const bool is_simple = settings.algorithm == SolverSettings::Algorithm::simple;
  const bool are_joint = is_simple || setup_.fluid.viscosity.shift.model != TemperatureShift::Model::none;
  const std::unique_ptr<Algorithm> algorithm =
      (is_simple ? simple_algorithm : coupled_algorithm)(equations_, pattern_, settings, preconditioners_);
  Picard picard(setup_, equations_, *algorithm, are_joint ? warmth_.get() : nullptr);
  std::vector<Iteration*> stages{&picard};
  if (warmth_ && !are_joint) stages.push_back(warmth_.get());
  const Ending ending = march(stages, watch(), settings.limits, setup_.time, recorder, log);

  if (warmth_) warmth_->follow_flow();
  Outcome outcome = measure(setup_, equations_, energy());
  outcome.probes = read_probes(probes_, equations_, energy());
  outcome.mass_error = picard.mass_error();
  outcome.ending = ending;
  std::vector<linalg::Effort> efforts = algorithm->efforts();
  if (warmth_) efforts.push_back(warmth_->energy().effort());
  for (const linalg::Effort& effort : efforts) {
    outcome.ending.linear_solves += effort.solves;
    outcome.ending.linear_iterations += effort.iterations;
  }
  if (setup_.fluid.fit) warn_of_extrapolation(setup_.fluid, outcome, to_host(mesh_.volumes()), mesh_.comm(), log);
  return outcome;
}

}  // namespace sprue::flow
