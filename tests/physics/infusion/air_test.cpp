// Trapped air on a straight strip, where Boyle's law gives its volume.

#include "tests/physics/infusion/run.hpp"

namespace sprue::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

// The gate at x = 0.8 cuts off all that lies before it, but for the half cell that it fills itself.
constexpr double dead_end = 0.8 - 0.0025;

std::vector<std::string> trapping(std::vector<std::string> more = {}) {
  more.insert(more.begin(), {"gates={late: {pressure: 4e5}}", "vents.xmax={}", "cavity_pressure=1e5"});
  return more;
}

TEST(Pocket, EndsAtTheGatesPressure) {
  const Fill run = fill(fine_strip(), trapping());
  EXPECT_EQ(run.stopped_by(), "stall");
  EXPECT_EQ(run["dry_spots.0.trapped_at"], 0);
  EXPECT_TRUE(is_close(run["dry_spots.0.pressure"], 4e5, 1e-3));
  EXPECT_TRUE(is_close(run["dry_spots.0.volume"], pores_a_metre * dead_end / 4, 1e-3));
  EXPECT_NEAR(run.vector("dry_spots.0.center").x, dead_end / 8, 1e-3);
  EXPECT_TRUE(is_close(run["fill_time"], channel_time(0.2, 3e5), 2e-3));
  EXPECT_THAT(run.results.story.front(), HasSubstr("1 dry spot"));
  EXPECT_LT(run.imbalance(), 1e-10);
}

TEST(Pocket, HoldsTheFrontBackAsItIsCompressed) {
  // The integral of porosity viscosity x dx / K (p_gate - p_air L / (L - x)), where the front rests at x = a.
  constexpr double length = 0.8;
  constexpr double a = 0.75 * length;
  constexpr double x = 0.5;
  const double time = channel_time(1, 4e5) * (x * x - 2 * (length - a) * (x + a * std::log(1 - x / a)));
  const Fill run = fill(fine_strip(), trapping({"sensors.s=[0.3, 0.05]"}));
  EXPECT_TRUE(is_close(run["sensors.s.arrival_time"], time, 5e-3));
}

TEST(Pocket, WithoutAirItCloses) {
  const Fill run = fill(fine_strip(), trapping({"cavity_pressure=0"}));
  EXPECT_EQ(run.stopped_by(), "full");
  EXPECT_TRUE(is_close(run["fill_time"], channel_time(0.8, 4e5), 1e-6));
}

TEST(Pocket, AGateThatOpensInItSplitsItsAir) {
  const Fill run = fill(fine_strip(), trapping({"gates.middle={pressure: 4e5, open: {at: 10}}"}));
  const Fill before = fill(fine_strip(), trapping({"time.end=10"}));
  const double pressure = before["dry_spots.0.pressure"];
  const double near_part = before["dry_spots.0.volume"] - 0.5025 * pores_a_metre;
  EXPECT_TRUE(is_close(run["dry_spots.0.volume"], 0.4975 * pores_a_metre * pressure / 4e5, 1e-3));
  EXPECT_TRUE(is_close(run["dry_spots.1.volume"], near_part * pressure / 4e5, 1e-3));
  EXPECT_EQ(run["dry_spots.1.trapped_at"], 0);
}

TEST(Pocket, FormsWhenItsVentIsClamped) {
  const double time = channel_time(0.6, 3e5);
  const Fill run = fill(fine_strip(), {"gates.xmin.pressure=4e5", "cavity_pressure=1e5",
                                       "vents.xmax.close={at: " + std::to_string(time) + "}"});
  EXPECT_TRUE(is_close(run["dry_spots.0.trapped_at"], time, 1e-6));
  EXPECT_TRUE(is_close(run["dry_spots.0.volume"], 0.4 * pores_a_metre / 4, 2e-3));
  EXPECT_TRUE(run.results.is_null("vents.xmax.arrival_time"));
}

TEST(Pocket, FormsWhenTheFrontPassesItsVent) {
  // A membrane takes no resin, so the front goes on.
  const Fill run = fill(fine_strip(), {"gates.xmin.pressure=4e5", "cavity_pressure=1e5", "vents.middle.membrane=true"});
  EXPECT_TRUE(is_close(run["dry_spots.0.trapped_at"], channel_time(0.5, 3e5), 0.02));
  EXPECT_TRUE(is_close(run["dry_spots.0.volume"], 0.5 * pores_a_metre / 4, 0.02));
  EXPECT_EQ(run["vented_volume"], 0);
}

TEST(Pocket, StopsAPumpAtItsLimit) {
  const Fill run = fill(fine_strip(), {"gates.xmin={flow_rate: 1e-7, max_pressure: 5e5}", "cavity_pressure=1e5",
                                       "vents.xmax.close={at: 1}"});
  EXPECT_TRUE(is_close(run["filled_fraction"], 0.8, 1e-3));
  EXPECT_TRUE(is_close(run["gates.xmin.peak_pressure"], 5e5, 1e-9));
}

TEST(Pocket, IsCrushedByAPumpWithoutOneWithAWarning) {
  const Fill run =
      fill(fine_strip(), {"gates.xmin={flow_rate: 1e-7}", "cavity_pressure=1e5", "vents.xmax.close={at: 1}"});
  EXPECT_TRUE(is_close(run["dry_spots.0.volume"], pores_a_metre * 1e5 / 3e7, 5e-3));
  EXPECT_THAT(run.warnings, Contains(HasSubstr("max_pressure")));
  EXPECT_LT(run.imbalance(), 1e-9);
}

TEST(Pocket, ExpandsWhenItsGateIsTurnedDown) {
  const Fill run = fill(fine_strip(), trapping({"gates.late.pressure={table: [[3000, 4e5], [3001, 2e5]]}"}));
  EXPECT_TRUE(is_close(run["dry_spots.0.pressure"] * run["dry_spots.0.volume"], 1e5 * pores_a_metre * dead_end, 1e-6));
  EXPECT_TRUE(is_close(run["dry_spots.0.pressure"], 2e5, 2e-3));
  EXPECT_THAT(run.warnings, testing::IsEmpty());
  EXPECT_LT(run.imbalance(), 1e-10);
}

TEST(Pocket, StandsOnceItsGateIsClosedWithAWarning) {
  const Fill run = fill(fine_strip(), trapping({"gates.late.close={at: 100}"}));
  EXPECT_TRUE(
      is_close(run["dry_spots.0.volume"], fill(fine_strip(), trapping({"time.end=100"}))["dry_spots.0.volume"], 1e-3));
  EXPECT_THAT(run.warnings, Contains(HasSubstr("last gate closed")));
}

TEST(Vents, EachDrawsItsOwnSideDown) {
  const Fill run =
      fill(fine_strip(), {"gates={middle: {pressure: 2e5}}", "vents={xmin: {pressure: 1e5}, xmax: {pressure: 2e4}}"});
  EXPECT_TRUE(is_close(run["vents.xmin.arrival_time"], channel_time(0.5, 1e5), 1e-3));
  EXPECT_TRUE(is_close(run["vents.xmax.arrival_time"], channel_time(0.5, 1.8e5), 1e-3));
  EXPECT_TRUE(is_close(run["gates.middle.flow_rate"], 2.8e5 / (0.5 * resistance_a_metre), 1e-6));
  EXPECT_THAT(run.warnings, testing::IsEmpty());
}

TEST(Vents, AMembraneOrOneThatIsClampedWhenWetLosesNoResin) {
  for (const char* vent : {"vents.xmax.membrane=true", "vents.xmax.close={when_wet: xmax}"}) {
    const Fill run = fill(fine_strip(), {"gates={late: {pressure: 2e5}}", "cavity_pressure=0", vent});
    EXPECT_NEAR(run["vented_volume"], 0, 1e-6 * pores_a_metre) << vent;
    EXPECT_TRUE(is_close(run["fill_time"], channel_time(0.8), 1e-6)) << vent;
  }
}

TEST(Vents, OneBleedsForItsDelayOrItsVolume) {
  const std::vector<std::string> deck{"gates={late: {pressure: 2e5}}", "cavity_pressure=0"};
  const Fill timed = fill(fine_strip(), {deck[0], deck[1], "vents.xmax.close={when_wet: xmax, delay: 1 min}"});
  EXPECT_TRUE(is_close(timed["vented_volume"], 60 * 2e5 / (0.2 * resistance_a_metre), 1e-5));
  const Fill measured = fill(fine_strip(), {deck[0], deck[1], "vents.xmax.close={volume: 20 mL}"});
  EXPECT_TRUE(is_close(measured["vented_volume"], 20e-6, 1e-5));
}

TEST(Vents, WithoutACavityPressureTheVacuumIsAssumedAloud) {
  EXPECT_THAT(fill(strip(), {"vents.xmax={}"}).warnings, Contains(HasSubstr("perfect vacuum")));
}

}  // namespace
}  // namespace sprue::test
