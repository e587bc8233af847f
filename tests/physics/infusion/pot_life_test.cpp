// A resin that thickens and gels, on a straight strip.

#include "tests/physics/infusion/run.hpp"

namespace sprue::test {
namespace {

// The viscosity doubles in this time, s.
constexpr double doubling = 500;
constexpr const char* thickening = "resin.viscosity={table: [[0, 0.1], [5000, 1.1]]}";

TEST(Bucket, ThickeningSlowsTimeDown) {
  const Fill run = fill(fine_strip(), {thickening});
  EXPECT_TRUE(is_close(run["fill_time"], doubling * std::expm1(channel_time(1) / doubling), 1e-4));
}

TEST(Bucket, GelLeavesAShortShot) {
  const Fill run = fill(fine_strip(), {thickening, "resin.gel_time=500"});
  const double front = std::sqrt(doubling * std::log(2) / channel_time(1));
  EXPECT_EQ(run.stopped_by(), "gel");
  EXPECT_TRUE(is_close(run["filled_fraction"], front, 1e-4));
  EXPECT_TRUE(is_close(run["dry_volume"], (1 - front) * pores_a_metre, 1e-3));
  EXPECT_NEAR(run.vector("dry_center").x, (1 + front) / 2, 1e-3);
}

TEST(Bucket, APumpMeetsTheViscosityOfTheMoment) {
  const Fill run =
      fill(fine_strip(), {thickening, "gates.xmin={flow_rate: 4e-7}", "vents.xmax={}", "cavity_pressure=0"});
  EXPECT_TRUE(is_close(run["gates.xmin.pressure"], 2 * 4e-7 * resistance_a_metre, 1e-4));
}

TEST(MixingHead, APumpMeetsTheMeanViscosityOfAllAges) {
  // The strip fills in 500 s, and the resin's age then rises linearly along it.
  const Fill run = fill(fine_strip(), {thickening, "resin.clock=injection", "gates.xmin={flow_rate: 4e-7}",
                                       "vents.xmax={}", "cavity_pressure=0"});
  EXPECT_TRUE(is_close(run["gates.xmin.pressure"], 1.5 * 4e-7 * resistance_a_metre, 0.01));
  const std::vector<double>& ages = run.field("resin_age");
  for (std::size_t node = 0; node < ages.size(); ++node)
    if (const double x = run.points[node].x; x < 0.7) {
      EXPECT_NEAR(ages[node], 500 * x, 5);
    }
}

TEST(MixingHead, ALateGateGivesFreshResin) {
  const Fill run = fill(fine_strip(), {"resin.gel_time=1000", "resin.clock=injection", "gates.xmin.open={at: 2000}"});
  EXPECT_EQ(run.stopped_by(), "full");
  EXPECT_TRUE(is_close(run["fill_time"], 2000 + channel_time(1), 1e-4));
}

TEST(MixingHead, TheFrontGelsFirstAndStopsTheFlow) {
  const Fill run = fill(fine_strip(), {"resin.gel_time=300", "resin.clock=injection"});
  EXPECT_EQ(run.stopped_by(), "gel");
  EXPECT_TRUE(is_close(run["filled_fraction"], std::sqrt(300 / channel_time(1)), 0.02));
  const Fill pumped =
      fill(fine_strip(), {"resin.gel_time=300", "resin.clock=injection", "gates.xmin={flow_rate: 4e-7}"});
  EXPECT_EQ(pumped.stopped_by(), "gel");
  EXPECT_TRUE(is_close(pumped["fill_time"], 300, 0.025));
}

TEST(MixingHead, ASecondGateGoesOnAfterTheFirstFrontHasGelled) {
  const Fill run = fill(fine_strip(),
                        {"resin.gel_time=100", "resin.clock=injection", "gates.xmax={pressure: 2e5, open: {at: 500}}"});
  EXPECT_TRUE(is_close(run["filled_fraction"], 2 * std::sqrt(100 / channel_time(1)), 0.03));
  EXPECT_TRUE(is_close(run["fill_time"], 600, 0.01));
}

}  // namespace
}  // namespace sprue::test
