#include "physics/flow/report.hpp"
#include "tests/physics/decks/sample_cases.hpp"

namespace sprue::test {
namespace {

using testing::HasSubstr;

constexpr const char* arrhenius = "fluid.temperature_shift={model: arrhenius, activation: 3000 K, reference: 500 K}";
constexpr const char* wlf = "fluid.temperature_shift={model: wlf, c1: 8, c2: 100 degC, reference: 200 degC}";

double viscosity(const std::string& model, double rate) {
  return flow_case({"fluid.viscosity=" + model}).fluid.viscosity(rate, 0);
}

TEST(FlowDeck, EachModelOfViscosityFollowsItsFormula) {
  EXPECT_DOUBLE_EQ(viscosity("2 kPa*s", 7), 2000);
  const std::string power_law = "{model: power_law, consistency: 1e4, index: 0.5, min: 50, max: 2e4}";
  EXPECT_DOUBLE_EQ(viscosity(power_law, 100), 1000);
  EXPECT_DOUBLE_EQ(viscosity(power_law, 0), 2e4);
  EXPECT_DOUBLE_EQ(viscosity(power_law, 1e6), 50);
  const std::string melt = ", zero_shear: 900, time_constant: 100 ms, index: 0.5}";
  EXPECT_NEAR(viscosity("{model: cross" + melt, 40), 300, 1e-9);
  EXPECT_NEAR(viscosity("{model: carreau" + melt, 10 * std::sqrt(80)), 300, 1e-9);
  EXPECT_NEAR(viscosity("{model: carreau, yasuda: 1, infinite_shear: 100" + melt, 30), 500, 1e-9);
}

TEST(FlowDeck, AShiftIsTakenAtTheFluidsTemperature) {
  const flow::Fluid hot = flow_case({arrhenius, "fluid.temperature=600 K"}).fluid;
  EXPECT_NEAR(hot.viscosity(1, hot.temperature), 1000 / std::exp(1), 1e-9);
  const flow::Fluid hotter = flow_case({wlf, "fluid.temperature=300 degC"}).fluid;
  EXPECT_NEAR(hotter.viscosity(1, hotter.temperature), 0.1, 1e-12);
}

TEST(FlowDeck, AModelTakesItsOwnConstantsAndAllOfThem) {
  const auto refuses = [](const std::string& model, const Phrases& phrases) {
    return flow_refuses({"fluid.viscosity={model: " + model + "}"}, phrases);
  };
  EXPECT_TRUE(refuses("power_law, index: 0.3", {"viscosity.consistency", "missing", "Give consistency and index"}));
  EXPECT_TRUE(refuses("cross, yasuda: 2", {"viscosity.yasuda", "cross model takes no", "zero_shear, time_constant"}));
  EXPECT_TRUE(refuses("power_law, consistency: 1, index: 1, min: 9, max: 2", {".min", "above the 2 Pa s", "Swap"}));
  EXPECT_TRUE(refuses("carreau, zero_shear: 1, infinite_shear: 2, time_constant: 1, index: 1",
                      {".infinite_shear", "of zero_shear", "Swap"}));
  EXPECT_TRUE(refuses("cross, zero_shear: 1, time_constant: 1, index: 1", {".index", "below 1", "1 - n"}));
  EXPECT_TRUE(flow_refuses({arrhenius, "fluid.temperature_shift.c1=8"}, {".c1", "takes no", "activation"}));
  EXPECT_TRUE(flow_refuses({wlf, "fluid.temperature_shift.c2=null"}, {".c2", "wlf model needs it"}));
}

TEST(FlowDeck, AShiftNeedsATemperatureAboveItsPole) {
  EXPECT_TRUE(flow_refuses({arrhenius}, {"temperature_shift", "no temperature", "Give fluid.temperature"}));
  EXPECT_TRUE(flow_refuses({wlf, "fluid.temperature=220"}, {"fluid.temperature", "not above 100 °C", "kelvin"}));
  EXPECT_TRUE(flow_refuses(with_energy({wlf, "boundaries.xmin.temperature=90 degC"}), {"xmin.temperature", "WLF"}));
}

TEST(FlowDeck, ThermalKeysNeedTheEnergyEquationAndItNeedsThem) {
  for (const std::string key :
       {"fluid.specific_heat", "boundaries.xmin.temperature", "boundaries.default.heat_flux", "initial_temperature"})
    EXPECT_TRUE(flow_refuses({key + "=400"}, {key, "no conductivity", "Give fluid.conductivity"}));
  EXPECT_TRUE(flow_refuses({"fluid.viscous_heating=true"}, {"viscous_heating", "no conductivity"}));
  EXPECT_NO_THROW(flow_case({"fluid.viscous_heating=false"}));
  EXPECT_TRUE(flow_refuses({"fluid.conductivity=0.2"}, {"fluid.specific_heat", "the energy equation needs it"}));
  EXPECT_TRUE(flow_refuses(with_energy({"boundaries.xmin.temperature=null"}),
                           {"die.yaml:5: boundaries.xmin.temperature", "missing", "Give temperature"}));
  EXPECT_TRUE(flow_refuses(with_energy({"time={step: 1, end: 2}"}), {"time", "no initial_temperature"}));
}

TEST(FlowDeck, BoundariesAreReadInSi) {
  const flow::Case setup = flow_case({"boundaries.xmin={type: inlet, mass_flow: 36 kg/h}",
                                      "boundaries.xmax={type: outlet, line_speed: 3 m/min}",
                                      "boundaries.default={type: wall, velocity: [2*x, 0], slip: {coefficient: 1e-7}}",
                                      "boundaries.ymin={type: wall, slip: {coefficient: 0}}"});
  EXPECT_DOUBLE_EQ(setup.boundaries[0].flow_rate.value(), 0.01 / 800);
  EXPECT_EQ(setup.boundaries[1].pressure, 0);
  EXPECT_DOUBLE_EQ(setup.line_speed.value(), 0.05);
  const flow::Boundary& wall = setup.boundaries[2];
  EXPECT_EQ(wall.velocity.value()[0]({3, 0, 0}), 6);
  EXPECT_EQ(wall.velocity.value()[2]({3, 0, 0}), 0);
  EXPECT_EQ(wall.slip.value().exponent, 1);
  EXPECT_FALSE(setup.boundaries[3].slip);
}

TEST(FlowDeck, ABoundaryTakesTheKeysOfItsType) {
  EXPECT_TRUE(flow_refuses({"boundaries.xmin.flow_rate=null"}, {"die.yaml:5", "how much enters", "mass_flow"}));
  EXPECT_TRUE(
      flow_refuses({"boundaries.xmin.pressure=1 bar"}, {"die.yaml:5", "'flow_rate' and 'pressure'", "only one"}));
  EXPECT_TRUE(
      flow_refuses({"boundaries.xmin.line_speed=1"}, {"xmin.line_speed", "an inlet takes no", "change the type"}));
  EXPECT_TRUE(flow_refuses({"boundaries.xmax.flow_rate=1"}, {"xmax.flow_rate", "an outlet takes no", "zones"}));
  EXPECT_TRUE(flow_refuses({"boundaries.default.pressure=1"}, {"default.pressure", "a wall takes no", "slip"}));
  EXPECT_TRUE(flow_refuses({"boundaries.ymin={type: symmetry, pressure: 1}"}, {"ymin.pressure", "symmetry", "none"}));
}

TEST(FlowDeck, AProfileHasOneLineSpeed) {
  const std::string first = "boundaries.xmax.line_speed=3 m/min";
  EXPECT_NO_THROW(flow_case({first, "boundaries.ymax={type: outlet, line_speed: 50 mm/s}"}));
  EXPECT_TRUE(flow_refuses({first, "boundaries.ymax={type: outlet, line_speed: 1}"},
                           {"ymax.line_speed", "1 m/s is not the 50 mm/s", "one speed"}));
}

TEST(FlowDeck, AZoneHasOneShapeAndANameOfItsOwn) {
  const std::string zones = "boundaries.xmax.zones=";
  const std::string box = "box: [[0, 0], [9, 9]]";
  EXPECT_TRUE(flow_refuses({zones + "{a: {}}"}, {"zones.a", "neither a box nor a polygon", "Write {box:"}));
  EXPECT_TRUE(flow_refuses({zones + "{a: {" + box + ", polygon: [[0, 0], [1, 0], [0, 1]]}}"}, {"zones.a", "both"}));
  EXPECT_TRUE(flow_refuses({zones + "{a: {polygon: [[0, 0], [1, 0], [2, 0]]}}"}, {"zones.a.polygon", "one line"}));
  EXPECT_TRUE(flow_refuses({zones + "{xmax: {" + box + "}}"}, {"zones.xmax", "an outlet is called", "Rename"}));
  EXPECT_TRUE(flow_refuses({zones + "{a: {" + box + "}}", "boundaries.ymax={type: outlet, zones: {a: {" + box + "}}}"},
                           {"ymax.zones.a", "another zone is called"}));
}

TEST(FlowDeck, ABoxWithoutZHoldsEveryZ) {
  const flow::Zone zone = flow_case({"boundaries.xmax.zones.a.box=[[0, 0], [1, 9]]"}).boundaries[1].zones.at(0);
  EXPECT_NEAR(flow::share_in(zone, {{0, 0, 50}, {2, 0, 50}, {2, 1, 50}, {0, 1, 50}}), 0.5, 1e-12);
  EXPECT_NEAR(flow::share_in(zone, {{0, 0, -5}, {2, 0, -5}, {2, 1, 50}, {0, 1, 50}}), 0.5, 1e-12);
}

TEST(FlowDeck, AnEquationsSettingsGoBeforeTheCommonOnes) {
  const flow::SolverSettings solver =
      flow_case({"solver={algorithm: simple, tolerance: 1e-3, linear: {tolerance: 0.2, max_iterations: 7}}",
                 "solver.pressure={relaxation: 0.3, linear: {tolerance: 0.01}}"})
          .solver;
  EXPECT_EQ(solver.limits.tolerance, 1e-3);
  EXPECT_GT(solver.limits.max_iterations, flow_case().solver.limits.max_iterations);
  EXPECT_EQ(solver.velocity.linear.tolerance, 0.2);
  EXPECT_EQ(solver.pressure.linear.tolerance, 0.01);
  EXPECT_EQ(solver.pressure.linear.max_iterations, 7);
  EXPECT_EQ(solver.pressure.relaxation, 0.3);
}

TEST(FlowDeck, AKeyThatHasNoEffectGetsANotice) {
  for (const std::string key : {"solver.velocity.relaxation", "solver.temperature.relaxation"}) {
    EXPECT_THAT(check_flow(with_energy({key + "=0.5"})), HasSubstr(key + " is not used"));
    EXPECT_THAT(check_flow(with_energy({key + "=0.5", "solver.algorithm=simple"})), Not(HasSubstr("not used")));
  }
  EXPECT_THAT(check_flow({"solver.pressure.linear.tolerance=0.5"}), HasSubstr("solver.pressure.linear is not used"));
  EXPECT_THAT(check_flow(with_energy({"solver.temperature.linear.tolerance=0.5"})), Not(HasSubstr("not used")));
  EXPECT_THAT(check_flow({"solver.temperature.relaxation=0.5"}), HasSubstr("has no conductivity"));
  EXPECT_THAT(check_flow({"fluid.temperature=500"}), HasSubstr("has no temperature_shift"));
  EXPECT_THAT(check_flow(with_energy({"fluid.temperature=500"})), HasSubstr("is solved for"));
}

TEST(FlowDeck, TheCaseIsDescribedInWorkshopUnits) {
  const flow::Case setup = flow_case(with_energy(
      {wlf, "boundaries.xmax={type: outlet, pressure: 2 bar, line_speed: 0.05, zones: {lip: {box: [[0, 0], [9, 9]]}}}",
       "boundaries.default.slip={coefficient: 1e-12, exponent: 2}", "body_force=[0, -8000]", "time={step: 0.4, end: 1}",
       "initial_temperature=150 degC", "solver.algorithm=simple"}));
  EXPECT_TRUE(says(flow::describe_case(setup),
                   {"a viscosity of 1000 Pa s", "At 210 °C, the WLF shift multiplies its times by 0.1874",
                    "with viscous heating", "Inlet xmin: 5.76 kg/h, or 120 cm³/min; held at 200 °C.",
                    "Outlet xmax: 2 bar; zone lip.", "slips, at 10 mm/s under 100 kPa; insulated.", "3 m/min",
                    "(0, -8000, 0) N/m³", "from rest, at 150 °C", "3 steps", "SIMPLE"}));
}

}  // namespace
}  // namespace sprue::test
