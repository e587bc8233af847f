#include "physics/heat/report.hpp"
#include "tests/physics/decks/sample_cases.hpp"

namespace sprue::test {
namespace {

// The region and the boundary called `default` are left nothing.
heat::Case two_layers() {
  return heat_case({"regions.box={conductivity: 1}", "contacts.seam.coefficient=500", "probes.a=[1, 1]",
                    "boundaries.xmax={heat_transfer: {coefficient: 5, ambient: 300}}", "boundaries.default={}"});
}

heat::Outcome cooled() {
  heat::Outcome outcome;
  outcome.region_temperatures = {{1, 0, 0}, {323.15, 393.15, 353.15}};
  outcome.boundaries = {{2, -1500, {400, 400, 400}}, {2, 1500, {313.15, 333.15, 323.15}}, {}};
  outcome.contact_heat_flows = {1500};
  outcome.probe_temperatures = {373.15};
  outcome.energy = {1, 2, 3, 6, 1e-9};
  outcome.ending.iterations = 3;
  return outcome;
}

TEST(HeatReport, EachResultStandsUnderItsName) {
  const Results results = heat::report(two_layers(), cooled());
  EXPECT_TRUE(results.converged);
  const std::vector<std::pair<std::string, double>> expected{{"regions.box.min_temperature", 323.15},
                                                             {"regions.box.max_temperature", 393.15},
                                                             {"regions.box.mean_temperature", 353.15},
                                                             {"boundaries.xmin.heat_flow", -1500},
                                                             {"boundaries.xmax.area", 2},
                                                             {"boundaries.xmax.min_temperature", 313.15},
                                                             {"contacts.seam.heat_flow", 1500},
                                                             {"probes.a.temperature", 373.15},
                                                             {"energy.carried", 1},
                                                             {"energy.conducted", 2},
                                                             {"energy.stored", 3},
                                                             {"energy.generated", 6},
                                                             {"conservation.energy", 1e-9},
                                                             {"solver.iterations", 3}};
  for (const auto& [key, value] : expected) EXPECT_EQ(results.number(key), value) << key;
  EXPECT_TRUE(
      says(results.story, {"Region box is at 80 °C on average, from 50 °C to 120 °C.", "xmin brings 1.5 kW in",
                           "xmax takes 1.5 kW out", "seam passes 1.5 kW", "a is at 100 °C", "in 3 iterations"}));
}

TEST(HeatReport, WhatHoldsNothingHasNoTemperature) {
  const Results results = heat::report(two_layers(), cooled());
  EXPECT_TRUE(results.is_null("regions.default.mean_temperature"));
  EXPECT_TRUE(results.is_null("boundaries.default.max_temperature"));
  EXPECT_FALSE(says(results.story, {"default"}));
}

TEST(HeatReport, ATransientRunThatFailsSaysHowFarItCame) {
  heat::Case setup = two_layers();
  setup.time = {1, 30};
  heat::Outcome outcome = cooled();
  outcome.ending.kind = Ending::Kind::out_of_iterations;
  outcome.ending.time = 12;
  outcome.ending.error = std::numeric_limits<double>::infinity();
  const Results results = heat::report(setup, outcome);
  EXPECT_FALSE(results.converged);
  EXPECT_TRUE(says(results.story, {", at 12", " of 30", "not yet falling", "shorter time.step"}));
}

}  // namespace
}  // namespace sprue::test
