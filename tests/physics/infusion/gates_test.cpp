// Gates, pumps and vents on a straight strip, where the front's position has a closed form.

#include "tests/physics/infusion/run.hpp"

namespace sprue::test {
namespace {

TEST(Pump, FillsASealedPartInVolumeOverRate) {
  const Fill run = fill(strip(), {"gates={xmin: {flow_rate: 1e-6}, xmax: {flow_rate: 3e-6}}", "sensors.s=[0.5, 0.05]"});
  EXPECT_EQ(run.stopped_by(), "full");
  EXPECT_TRUE(is_close(run["fill_time"], pores_a_metre / 4e-6, 1e-9));
  EXPECT_TRUE(is_close(run["gates.xmax.volume"], 0.75 * pores_a_metre, 1e-9));
  EXPECT_TRUE(is_close(run["sensors.s.arrival_time"], 0.5 * pores_a_metre / 3e-6, 0.02));
  EXPECT_NEAR(std::get<Vec3>(run.results.at("last_filled")).x, 0.25, 0.021);
}

TEST(Pump, ThatIsGivenJustTheTimeItNeedsFillsThePart) {
  const Fill run = fill(strip(), {"gates.xmin={flow_rate: 1e-6}", "time={step: 100/3, end: 200}"});
  EXPECT_TRUE(is_close(run["fill_time"], 200, 1e-9));
  EXPECT_EQ(run.rows.size(), 7U);
  EXPECT_TRUE(is_close(run["gates.xmin.pressure"], 1e-6 * resistance_a_metre, 0.02));
}

TEST(Pump, FillsItsOwnNodesBeforeItBuildsPressure) {
  const std::string gate = "gates={pool: {flow_rate: 1e-6, at: [0, 0.05], radius: 0.25}}";
  const Fill early = fill(strip(), {gate, "time.end=20"});
  EXPECT_EQ(early["gates.pool.pressure"], 0);
  EXPECT_TRUE(is_close(early["filled_fraction"], 20e-6 / pores_a_metre, 1e-10));
  const Fill everywhere = fill(strip(), {"gates={box: {flow_rate: 1e-6}}"});
  EXPECT_TRUE(is_close(everywhere["fill_time"], pores_a_metre / 1e-6, 1e-9));
}

TEST(Pump, HoldsItsLimitFromWhenItGetsThere) {
  const double x = 2e5 / (resistance_a_metre * 4e-7);
  const Fill run = fill(strip(), {"gates.xmin={flow_rate: 4e-7, max_pressure: 2e5}"});
  EXPECT_TRUE(is_close(run["fill_time"], x * pores_a_metre / 4e-7 + channel_time(1) - channel_time(x), 1e-3));
  EXPECT_TRUE(is_close(run["gates.xmin.peak_pressure"], 2e5, 1e-12));
  for (const auto& row : run.rows) EXPECT_LE(row[2], 2e5 * (1 + 1e-6));
}

TEST(Pump, ThatStandsExactlyAtItsLimitIsSwitchedOnce) {
  // On these cells the pressure is at the limit for as long as the nodes at x = 0.4 take to fill.
  const Fill run = fill(box_of(Shape::quadrilateral, {1, 0.1}, {10, 12}),
                        {"gates.xmin={flow_rate: 4e-7, max_pressure: 2e5}", "time.step=5"});
  // It then jumps by a quarter, at 225 s. The switch is located to 2e-4 of that time, which may cost 0.011 s.
  EXPECT_NEAR(run["fill_time"], 200 + channel_time(1) - channel_time(0.4), 0.012);
  EXPECT_LE(run["solver.steps"], count_of(run.rows) + 2);
}

TEST(Pump, ComesBackFromItsLimitWhenAnotherGateRelievesIt) {
  // From 500 s the resin runs out through a gate 0.2 m on, so the pump needs only half its limit and 1 Pa.
  HostMesh mesh = strip();
  add_node_group(mesh, "drain", [](const Vec3& p) { return std::abs(p.x - 0.2) < 1e-9; });
  const Fill run = fill(mesh, {"gates.xmin={flow_rate: 4e-7, max_pressure: 2e5}",
                               "gates.drain={pressure: 1, open: {at: 500}}", "time.end=600"});
  EXPECT_EQ(run["gates.xmin.flow_rate"], 4e-7);
  EXPECT_TRUE(is_close(run["gates.xmin.pressure"], 1e5 + 1, 1e-7));
  EXPECT_LT(run.imbalance(), 1e-10);
}

TEST(Gates, ResinThatAVentCutsOffFromThemStandsStill) {
  // The far gate wets a little and closes. The near one then flows into a vent across the strip, and no further.
  const Fill run = fill(strip(), {"gates.xmax={pressure: 1e5, close: {at: 270}}", "vents.middle={pressure: 0}",
                                  "gates.xmin.pressure=4e5", "sensors.s=[0.9, 0.05]"});
  EXPECT_EQ(run.stopped_by(), "stall");
  EXPECT_EQ(run["sensors.s.pressure"], 0);
  EXPECT_TRUE(is_close(run["filled_fraction"], 0.5 + std::sqrt(270 / channel_time(1, 1e5)), 0.02));
}

TEST(Gates, ASequenceRestartsTheChannelAtEachGate) {
  const Fill run = fill(strip(),
                        {"sensors={one: [0.6, 0.05], two: [0.9, 0.05]}", "gates.xmin.close={when_wet: one}",
                         "gates.middle={pressure: 2e5, open: {when_wet: one}, close: {when_wet: two}}",
                         "gates.late={pressure: 1e5, open: {when_wet: two}}"},
                        {1});
  const double second = channel_time(0.6) + channel_time(0.4) - channel_time(0.1);
  EXPECT_TRUE(is_close(run["sensors.two.arrival_time"], second, 3e-3));
  EXPECT_TRUE(is_close(run["fill_time"], second + channel_time(0.2, 1e5) - channel_time(0.1, 1e5), 3e-3));
  EXPECT_TRUE(is_close(run["gates.middle.volume"], 0.3 * pores_a_metre, 5e-3));
  EXPECT_EQ(run["gates.middle.flow_rate"], 0);
}

TEST(Gates, OneThatOpensOnASensorWetsItAndMayOpenAnother) {
  const Fill run = fill(strip(), {"sensors.s=[0.5, 0.05]", "gates.middle={pressure: 2e5, open: {at: 10}}",
                                  "gates.xmax={pressure: 2e5, open: {when_wet: s}}"});
  EXPECT_EQ(run["sensors.s.arrival_time"], 10);
  EXPECT_TRUE(is_close(run["fill_time"], 10 + channel_time(0.25), 5e-3));
}

TEST(Gates, TheFillWaitsThroughAPauseAndStallsWhenNoneWillOpenAgain) {
  const std::string close = "gates.xmin.close={at: " + std::to_string(channel_time(0.7)) + "}";
  const Fill stalled = fill(strip(), {close});
  EXPECT_EQ(stalled.stopped_by(), "stall");
  EXPECT_TRUE(is_close(stalled["fill_time"], channel_time(0.7), 1e-9));
  EXPECT_TRUE(is_close(stalled["filled_fraction"], 0.7, 1e-3));
  const Fill resumed = fill(strip(), {close, "gates.middle={pressure: 2e5, open: {at: 1000}}"});
  EXPECT_TRUE(is_close(resumed["fill_time"], 1000 + channel_time(0.5) - channel_time(0.2), 1e-3));
}

TEST(Gates, NothingHappensUntilTheFirstOpens) {
  EXPECT_TRUE(is_close(fill(strip(), {"gates.xmin.open={at: 1 h}"})["fill_time"] - 3600, channel_time(1), 1e-3));
}

TEST(Vents, OneAcrossThePathKeepsTheResinFromWhatLiesBeyond) {
  const Fill run = fill(strip(), {"vents.middle={}", "cavity_pressure=0", "sensors.s=[0.7, 0.05]"});
  EXPECT_EQ(run.stopped_by(), "stall");
  EXPECT_TRUE(is_close(run["filled_fraction"], 0.51, 1e-3));
  EXPECT_TRUE(run.results.is_null("sensors.s.arrival_time"));
}

TEST(Vents, BleedWhileTheRestFills) {
  // The vent is 0.2 m from the gate and the dead end 0.8 m, so it bleeds steadily for the difference of their times.
  const Fill run = fill(strip(), {"gates={late: {pressure: 2e5}}", "vents.xmax={}", "cavity_pressure=0"});
  const double bled = (channel_time(0.8) - channel_time(0.2)) * 2e5 / (0.2 * resistance_a_metre);
  EXPECT_TRUE(is_close(run["vented_volume"], bled, 1e-3));
  EXPECT_LT(run.imbalance(), 1e-10);
  EXPECT_TRUE(is_close(run["vents.xmax.arrival_time"], channel_time(0.2), 1e-3));
}

TEST(Vents, AFrontInTheirShadowIsNeverDrained) {
  // The fabric is askew to the cells, so some couplings have the wrong sign, and little resin gets past the vent.
  const Fill run = fill(box_of(Shape::quadrilateral, {1, 0.4}, {20, 20}),
                        {"preforms.default.permeability=[1e-10, 1e-11]", "preforms.default.direction=[1, 2]",
                         "vents.v={at: [0.5, 0.2], radius: 0.11}", "cavity_pressure=0"});
  EXPECT_EQ(run.stopped_by(), "full");
  for (std::size_t row = 1; row < run.rows.size(); ++row) EXPECT_GE(run.rows[row][1], run.rows[row - 1][1]);
  EXPECT_LT(run.imbalance(), 1e-8);
  EXPECT_THAT(run.warnings, testing::Contains(testing::HasSubstr("smoothed")));
}

HostMesh two_strips() {
  return side_by_side(strip(), mapped(strip(), [](const Vec3& p) { return Vec3{p.x / 2, p.y + 1, 0}; }), "2");
}

TEST(Pieces, OneThatNoGateReachesIsReportedDry) {
  const Fill run = fill(two_strips());
  EXPECT_EQ(run.stopped_by(), "stall");
  EXPECT_TRUE(is_close(run["fill_time"], channel_time(1), 1e-3));
  EXPECT_TRUE(is_close(run["filled_fraction"], 2.0 / 3, 1e-8));
  EXPECT_THAT(run.warnings, testing::Contains(testing::HasSubstr("stay dry")));
}

TEST(Pieces, APumpStopsWhenItsOwnPieceIsFull) {
  const Fill run = fill(two_strips(), {"gates.xmin2={flow_rate: 1e-6}"});
  EXPECT_EQ(run.stopped_by(), "full");
  EXPECT_TRUE(is_close(run["fill_time"], channel_time(1), 1e-3));
  EXPECT_TRUE(is_close(run["gates.xmin2.volume"], pores_a_metre / 2, 1e-8));
}

TEST(History, HasARowAtEachStepAndAtTheEndWithTheInstantsValues) {
  const Fill run =
      fill(strip(), {"time.step=250", "sensors.s=[0.2, 0.05]", "cavity_pressure=1e4", "gates.xmin.pressure=2.1e5"});
  EXPECT_THAT(run.columns,
              testing::ElementsAre("time", "filled_fraction", "xmin.pressure", "s.pressure", "xmin.flow_rate"));
  ASSERT_EQ(count_of(run.rows), 2 + static_cast<int>(run["fill_time"] / 250));
  EXPECT_EQ(run.rows.back()[0], run["fill_time"]);
  const double x = std::sqrt(500 / channel_time(1));
  EXPECT_EQ(run.rows[2][0], 500);
  EXPECT_TRUE(is_close(run.rows[2][1], x, 1e-3));
  EXPECT_TRUE(is_close(run.rows[2][3], 1e4 + 2e5 * (1 - 0.2 / x), 0.01));
  EXPECT_TRUE(is_close(run.rows[2][4], 2e5 / (x * resistance_a_metre), 0.02));
}

}  // namespace
}  // namespace sprue::test
