// A strip that stands upright, with its gate at the foot or at the top.

#include "tests/physics/infusion/run.hpp"

namespace sprue::test {
namespace {

constexpr double weight = 1000 * 10;  // N/m^3

Fill upright(std::vector<std::string> more, const HostMesh& mesh = fine_strip()) {
  more.insert(more.begin(), {"resin.density=1000", "gravity=[-10, 0, 0]"});
  return fill(mesh, more);
}

// For a front that climbs by `x` under a head of `head` metres. Both are below 0 for one that descends.
double climb_time(double x, double head) {
  return porosity * viscosity / (permeability * weight) * (-x - head * std::log(1 - x / head));
}

TEST(Gravity, HoldsAFrontBackAndDrawsOneDown) {
  EXPECT_TRUE(is_close(upright({"gates.xmin.pressure=1.5e4"})["fill_time"], climb_time(1, 1.5), 1e-3));
  EXPECT_TRUE(is_close(upright({"gates={xmax: {pressure: 5e3}}"})["fill_time"], climb_time(-1, 0.5), 1e-3));
}

TEST(Gravity, AWideFrontStaysLevelAsItSlows) {
  const Fill run = upright({"gates.xmin.pressure=1.3e4"}, shaken(box_of(Shape::triangle, {1, 0.1}, {100, 10}), 0.002));
  EXPECT_TRUE(is_close(run["fill_time"], climb_time(1, 1.3), 5e-3));
}

TEST(Gravity, AFrontStallsAtTheHeightOfItsHead) {
  for (const HostMesh& mesh : {fine_strip(), strip()}) {
    const Fill run = upright({"gates.xmin.pressure=6100", "sensors.s=[0.2, 0.05]"}, mesh);
    EXPECT_EQ(run.stopped_by(), "stall");
    EXPECT_NEAR(run["filled_fraction"], 0.61, 0.011);
    EXPECT_TRUE(is_close(run["sensors.s.pressure"], 6100 - 0.2 * weight, 1e-3));
    EXPECT_THAT(run.results.story, testing::Contains(testing::HasSubstr("cannot lift")));
    EXPECT_LT(run.imbalance(), 1e-9);
  }
}

TEST(Gravity, ABucketsHeightAddsToItsPressure) {
  const Fill run = upright({"gates.xmin={pressure: 2e4, height: -0.5}"});
  EXPECT_TRUE(is_close(run["fill_time"], climb_time(1, 1.5), 1e-3));
  EXPECT_TRUE(is_close(run["gates.xmin.pressure"], 1.5e4, 1e-9));
}

TEST(Gravity, APumpLiftsTheResinsWeight) {
  const Fill run = upright({"gates.xmin={flow_rate: 1e-8}", "vents.xmax={}", "cavity_pressure=0"});
  EXPECT_TRUE(is_close(run["gates.xmin.pressure"], 1e-8 * resistance_a_metre + weight, 1e-6));
}

TEST(Gravity, APocketAboveItsGateEndsAtThePressureOfItsLevel) {
  // With the front at x, p_air (1 - x_gate) = (p_gate - weight (x - x_gate)) (1 - x), for x_gate = 0.5.
  const Fill run = upright({"gates={middle: {pressure: 12500}}", "vents.xmin={}", "cavity_pressure=5000"});
  EXPECT_NEAR(run["dry_spots.0.volume"] / pores_a_metre, 0.25, 3e-3);
  EXPECT_TRUE(is_close(run["dry_spots.0.pressure"], 1e4, 3e-3));
}

TEST(Gravity, AcrossALevelPartItChangesNothing) {
  EXPECT_TRUE(is_close(upright({"gravity=[0, 0, -10]"})["fill_time"], channel_time(1), 1e-4));
}

}  // namespace
}  // namespace sprue::test
