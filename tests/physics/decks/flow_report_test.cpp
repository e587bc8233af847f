#include "physics/flow/report.hpp"
#include "tests/physics/decks/sample_cases.hpp"

namespace sprue::test {
namespace {

flow::BoundaryFlow passing(double area, double flow_rate, const std::vector<flow::ZoneFlow>& zones = {}) {
  flow::BoundaryFlow boundary;
  boundary.area = area;
  boundary.flow_rate = flow_rate;
  boundary.zones = zones;
  return boundary;
}

// For the sample deck: 4 cm^3/s leave through 2 cm^2, at 20 mm/s.
flow::Outcome through_flow() {
  flow::Outcome outcome;
  outcome.boundaries = {passing(8e-4, -4e-6), passing(2e-4, 4e-6), passing(1e-2, 0)};
  outcome.boundaries[0].mean_pressure = 5e6;
  outcome.boundaries[2].shear_stress = {1e4, 9e4, 3e4};
  return outcome;
}

std::vector<std::string> field_names(const Results& results) {
  std::vector<std::string> names;
  names.reserve(results.cell_fields.size());
  for (const CellField& field : results.cell_fields) names.push_back(field.name);
  return names;
}

TEST(FlowReport, FlowCountsOutwardAndOneOutletIsInBalance) {
  const Results results = flow::report(flow_case(), through_flow());
  EXPECT_DOUBLE_EQ(results.number("boundaries.xmin.mass_flow"), -3.2e-3);
  EXPECT_DOUBLE_EQ(results.number("boundaries.xmin.mean_velocity"), -0.005);
  EXPECT_EQ(results.number("boundaries.default.max_shear_stress"), 9e4);
  EXPECT_EQ(results.number("balance.xmax"), 1);
  EXPECT_EQ(results.number("imbalance"), 0);
  EXPECT_TRUE(results.is_null("draw_down"));
  EXPECT_THROW(results.at("max_temperature"), std::out_of_range);
  EXPECT_TRUE(says(results.story, {"At xmin, 11.52 kg/h (240 cm³/min) enters at 50 bar.", "from 10 kPa to 90 kPa"}));
  EXPECT_THAT(field_names(results),
              testing::ElementsAre("velocity", "pressure", "viscosity", "shear_rate", "wall_shear_stress"));
}

TEST(FlowReport, AZoneIsHeldAgainstTheMeanAndTheSlowestMaySetTheImbalance) {
  flow::Outcome outcome = through_flow();
  outcome.boundaries[1].zones = {{0.5e-4, 0.4e-6}, {1.5e-4, 3.6e-6}};
  const Results results =
      flow::report(flow_case({"boundaries.xmax.line_speed=3 m/min",
                              "boundaries.xmax.zones={thin: {box: [[0, 0], [9, 1]]}, thick: {box: [[0, 1], [9, 2]]}}"}),
                   outcome);
  EXPECT_NEAR(results.number("balance.thin"), 0.4, 1e-12);
  EXPECT_NEAR(results.number("balance.thick"), 1.2, 1e-12);
  EXPECT_NEAR(results.number("imbalance"), 0.6, 1e-12);
  EXPECT_NEAR(results.number("draw_down"), 2.5, 1e-12);
  EXPECT_NEAR(results.number("zones.thick.mean_velocity"), 0.024, 1e-12);
  EXPECT_TRUE(says(results.story, {"draws it down by 2.5", "thin runs at 8 mm/s, 60.0 % too slow", "20.0 % too fast"}));
  EXPECT_FALSE(says(results.story, {"xmax runs"}));
}

TEST(FlowReport, TheMeanOfSeveralOutletsIsWeightedByArea) {
  flow::Outcome outcome = through_flow();
  outcome.boundaries[1] = passing(1e-4, 3e-6);
  outcome.boundaries.push_back(passing(3e-4, 1e-6));
  const Results results = flow::report(flow_case({"boundaries.ymax={type: outlet}"}), outcome);
  EXPECT_NEAR(results.number("balance.xmax"), 3, 1e-12);
  EXPECT_NEAR(results.number("balance.ymax"), 1.0 / 3, 1e-12);
  EXPECT_NEAR(results.number("imbalance"), 2, 1e-12);
  EXPECT_TRUE(says(results.story, {"leaves at 10 mm/s", "xmax runs at 30 mm/s", "ymax runs"}));
}

TEST(FlowReport, WithNoNetOutflowThereIsNoBalance) {
  flow::Outcome outcome = through_flow();
  outcome.boundaries[0].flow_rate = -4.00001e-6;
  const Results results =
      flow::report(flow_case({"boundaries.xmin={type: outlet, pressure: 1 bar, line_speed: 1}"}), outcome);
  for (const char* key : {"balance.xmin", "balance.xmax", "imbalance", "draw_down"})
    EXPECT_TRUE(results.is_null(key)) << key;
}

TEST(FlowReport, HeatIsReportedAndABoundaryWithoutFacesHasNoMeans) {
  flow::Outcome outcome = through_flow();
  outcome.boundaries[2] = passing(0, 0);
  outcome.heating = {{{8e-4, 0, {}, 473.15}, {2e-4, 0, {}, 476.15}, {}}, {473.15, 483.15, 475.15}, {20, 0, 0, 20}};
  outcome.probes = {{{0.03, 0.04, 0}, 2e5, 474.15, 900, 12}};
  const Results results = flow::report(flow_case(with_energy({"probes.a=[1, 1]"})), outcome);
  EXPECT_EQ(results.number("boundaries.xmax.bulk_temperature"), 476.15);
  EXPECT_EQ(results.number("max_temperature"), 483.15);
  EXPECT_EQ(results.number("probes.a.viscosity"), 900);
  for (const std::string key :
       {"mean_velocity", "mean_pressure", "min_shear_stress", "bulk_temperature", "max_temperature"})
    EXPECT_TRUE(results.is_null("boundaries.default." + key)) << key;
  EXPECT_TRUE(says(results.story, {"202 °C on average, from 200 °C to 210 °C, and shear heats it with 20 W",
                                   "bulk temperature is 203 °C", "Probe a: 50 mm/s at 2 bar and 201 °C."}));
  EXPECT_THAT(field_names(results), testing::Contains("temperature"));
}

TEST(FlowReport, AFailureSaysWhereAndWhatToTryInPlaceOfTheNumbers) {
  const flow::Case setup = flow_case({"fluid.viscosity={model: power_law, consistency: 1, index: 0.2}",
                                      "solver={algorithm: simple, max_iterations: 9}"});
  flow::Outcome outcome = through_flow();
  outcome.ending.kind = Ending::Kind::diverged;
  outcome.ending.iterations = 4;
  outcome.ending.where = {1, 2, 0};
  const Results diverged = flow::report(setup, outcome);
  EXPECT_FALSE(diverged.converged);
  EXPECT_TRUE(
      says(diverged.story, {"diverged after 4 iterations", "(1, 2, 0) m", "fluid.viscosity.max", "relaxation"}));
  EXPECT_FALSE(says(diverged.story, {"50 bar"}));
  outcome.ending.kind = Ending::Kind::out_of_iterations;
  outcome.ending.error = 0.02;
  EXPECT_TRUE(
      says(flow::report(setup, outcome).story, {"limit of 9 iterations", "about 0.02", "solver.max_iterations"}));
}

}  // namespace
}  // namespace sprue::test
