// Tables, delays, volumes and hoses, and what the shop needs to know, on a straight strip.

#include "tests/physics/infusion/run.hpp"

namespace sprue::test {
namespace {

constexpr const char* hose = "gates.xmin.hose={length: 5, diameter: 1 mm}";
constexpr double hose_resistance = 128 * viscosity * 5 / (pi * 1e-12);

TEST(Table, APressureCountsByItsIntegral) {
  // Half of the ramp's time is lost.
  const Fill run = fill(fine_strip(), {"gates.xmin.pressure={table: [[0, 0], [400, 2e5]]}", "sensors.s=[0.3, 0.05]"});
  EXPECT_TRUE(is_close(run["fill_time"], channel_time(1) + 200, 1e-6));
  EXPECT_TRUE(is_close(run["sensors.s.arrival_time"], std::sqrt(2 * 400 * channel_time(0.3)), 1e-3));
}

TEST(Table, AFlowRateCountsByItsIntegral) {
  const Fill run = fill(fine_strip(), {"gates.xmin={flow_rate: {table: [[0, 0], [1000, 1e-6]]}}"});
  EXPECT_TRUE(is_close(run["fill_time"], std::sqrt(2 * pores_a_metre / 1e-9), 1e-8));
}

TEST(Table, APumpThatIsTurnedOffEndsTheFill) {
  const Fill run = fill(strip(), {"gates.xmin={flow_rate: {table: [[1000, 1e-7], [1001, 0]]}}"});
  EXPECT_EQ(run.stopped_by(), "stall");
  EXPECT_EQ(run["fill_time"], 1001);
  EXPECT_TRUE(is_close(run["injected_volume"], 1000.5e-7, 1e-9));
}

TEST(Table, AFrontStandsWhileItsGateIsBelowTheAir) {
  const Fill run = fill(fine_strip(), {"cavity_pressure=1e5",
                                       "gates.xmin.pressure={table: [[100, 3e5], [100.001, 5e4], [500, 5e4], "
                                       "[500.001, 3e5]]}"});
  EXPECT_TRUE(is_close(run["fill_time"], channel_time(1) + 400, 1e-4));
}

TEST(Trigger, ADelayFollowsItsSensor) {
  const Fill run = fill(fine_strip(), {"sensors.s=[0.4, 0.05]", "gates.xmin.close={when_wet: s, delay: 2 min}"});
  EXPECT_TRUE(is_close(run["fill_time"], run["sensors.s.arrival_time"] + 120, 1e-9));
  EXPECT_TRUE(is_close(run["filled_fraction"], std::sqrt((channel_time(0.4) + 120) / channel_time(1)), 1e-3));
}

// A sensor that switches a gate is located to 1e-7, with exact pressures.
TEST(Trigger, OneThatOnlyWatchesIsTimedAsWellThoughFarMoreFlowsPastToAVent) {
  const HostMesh mesh = box_of(Shape::quadrilateral, {0.3, 0.2}, {90, 60});
  std::vector<std::string> deck{"preforms.default.permeability=2e-13",
                                "channels.pipe={path: [[0, 0], [0.3, 0]], diameter: 6 mm}",
                                "gates={in: {pressure: 2e5, at: [0, 0], radius: 1 mm}}",
                                "vents.out={at: [0.3, 0], radius: 1 mm}",
                                "sensors.s=[0.27, 0.031]",
                                "time.end=6000"};
  const double watched = fill(mesh, deck)["sensors.s.arrival_time"];
  deck.emplace_back("gates.in.close={when_wet: s}");
  EXPECT_TRUE(is_close(watched, fill(mesh, deck)["sensors.s.arrival_time"], 1e-6));
}

TEST(Trigger, AGateClosesAfterItsVolumeAndTheShortShotIsPlaced) {
  const Fill run = fill(fine_strip(), {"gates.xmin.close={volume: 150 mL}"});
  EXPECT_EQ(run.stopped_by(), "stall");
  EXPECT_TRUE(is_close(run["injected_volume"], 150e-6, 1e-6));
  EXPECT_TRUE(is_close(run["fill_time"], channel_time(0.75), 1e-4));
  EXPECT_TRUE(is_close(run["dry_volume"], 50e-6, 1e-5));
  EXPECT_NEAR(run.vector("dry_center").x, 0.875, 1e-3);
}

TEST(Hose, IsAResistanceInSeries) {
  const Fill run = fill(fine_strip(), {hose, "vents.xmax={}", "cavity_pressure=0"});
  EXPECT_TRUE(is_close(run["fill_time"], channel_time(1) + hose_resistance * pores_a_metre / gate_pressure, 5e-3));
  const double flow_rate = gate_pressure / (hose_resistance + resistance_a_metre);
  EXPECT_TRUE(is_close(run["gates.xmin.flow_rate"], flow_rate, 1e-6));
  EXPECT_TRUE(is_close(run["gates.xmin.pressure"], flow_rate * resistance_a_metre, 1e-6));
}

TEST(Hose, AddsToWhatAPumpMustGive) {
  const Fill run = fill(fine_strip(), {"gates.xmin={flow_rate: 1e-7}", hose, "vents.xmax={}", "cavity_pressure=0"});
  EXPECT_TRUE(is_close(run["gates.xmin.peak_pressure"], 1e-7 * (hose_resistance + resistance_a_metre), 1e-6));
}

TEST(Shop, TheMassToMixHasTheLinesAndHosesInIt) {
  const Fill run = fill(fine_strip(), {"resin.density=1100", "gates.xmin.hose={length: 2, diameter: 1 cm}",
                                       "channels.ymin.diameter=4 mm"});
  EXPECT_TRUE(is_close(run["resin_mass"], 1100 * (pores_a_metre + pi / 4 * (2 * 1e-4 + 16e-6)), 1e-6));
}

TEST(Shop, TheClampForceIsThatOfALinearPressure) {
  const Fill run = fill(fine_strip(), {"vents.xmax={}", "cavity_pressure=0"});
  EXPECT_TRUE(is_close(run["clamp_force"], gate_pressure / 2 * 0.1, 1e-6));
}

}  // namespace
}  // namespace sprue::test
