// A flow goes on from a checkpoint as if it had not stopped.

#include "tests/physics/flow/slit.hpp"
#include "tests/physics/restarts.hpp"

namespace sprue::test {
namespace {

const std::vector<std::string> thinning{"fluid.viscosity={model: power_law, consistency: 2e4, index: 0.5}",
                                        "boundaries.ymax.slip={coefficient: 1e-7}"};
const std::vector<std::string> warm{"fluid.conductivity=0.2", "fluid.specific_heat=2000",
                                    "boundaries.xmin.temperature=470", "boundaries.ymax.temperature=450"};
const std::vector<std::string> shifted{"fluid.temperature_shift={model: arrhenius, activation: 4000, reference: 470}"};
const std::vector<std::string> transient{"time={step: 0.05, end: 0.2}", "initial_temperature=460"};

void expect_restarts_of(std::initializer_list<std::vector<std::string>> parts, const std::vector<std::string>& keys) {
  std::vector<std::string> deck{"solver.tolerance=1e-6"};
  for (const std::vector<std::string>& part : parts) deck.insert(deck.end(), part.begin(), part.end());
  const HostMesh mesh = shaken(slit(10, Shape::triangle), 1e-5);
  expect_restarts([&](const Options& options) { return flow_in(mesh, deck, options); }, keys, 2e-5);
}

const std::vector<std::string> of_flow{"boundaries.xmax.flow_rate", "boundaries.ymax.max_shear_stress"};
const std::vector<std::string> of_heat{"boundaries.xmax.flow_rate", "boundaries.ymax.heat_flow"};

TEST(Restart, OfAMeltThatThinsAndSlips) { expect_restarts_of({thinning}, of_flow); }
TEST(Restart, OfSimple) { expect_restarts_of({{"solver.algorithm=simple"}}, of_flow); }
TEST(Restart, OfATemperatureThatFollowsTheFlow) { expect_restarts_of({thinning, warm}, of_heat); }
TEST(Restart, OfATemperatureThatActsBack) { expect_restarts_of({warm, shifted}, of_heat); }
TEST(Restart, WithinATimeStep) { expect_restarts_of({warm, transient}, of_heat); }

}  // namespace
}  // namespace sprue::test
