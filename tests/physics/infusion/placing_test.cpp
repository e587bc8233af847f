// Gates, vents and sensors that are given by position.

#include "tests/physics/infusion/run.hpp"

namespace sprue::test {
namespace {

using testing::HasSubstr;

// The strip, tilted so that its normal is (-0.6, 0, 0.8).
HostMesh ramp() {
  return mapped(fine_strip(), [](const Vec3& p) { return Vec3{0.8 * p.x, p.y, 0.6 * p.x}; });
}

TEST(Snap, MovesAlongTheNormalAndSaysHowFar) {
  const Fill run = fill(ramp(), {"sensors.s={at: [0.34, 0.05, 0.38], snap: true}",
                                 "vents.v={at: [0.92, 0.05, 0.44], radius: 6 cm, snap: true}"});
  EXPECT_LT(norm(run.vector("sensors.s.position") - Vec3{0.4, 0.05, 0.3}), 1e-9);
  EXPECT_NEAR(run["sensors.s.snap_distance"], 0.1, 1e-9);
  EXPECT_TRUE(is_close(run["sensors.s.arrival_time"], channel_time(0.5), 0.01));
  EXPECT_LT(norm(run.vector("vents.v.position") - Vec3{0.8, 0.05, 0.6}), 1e-9);
  EXPECT_NEAR(run["vents.v.snap_distance"], 0.2, 1e-9);
}

TEST(Snap, AGateFillsAsIfItWereGivenOnTheSurface) {
  const Fill snapped = fill(ramp(), {"gates={g: {pressure: 2e5, at: [0.34, 0.05, 0.38], radius: 7 cm, snap: true}}"});
  const Fill exact = fill(ramp(), {"gates={g: {pressure: 2e5, at: [0.4, 0.05, 0.3], radius: 7 cm}}"});
  EXPECT_TRUE(is_close(snapped["fill_time"], exact["fill_time"], 1e-9));
  EXPECT_NEAR(snapped["gates.g.snap_distance"], 0.1, 1e-9);
}

TEST(Snap, DoesNotHideAForgottenUnit) {
  EXPECT_TRUE(
      is_refused([] { fill(ramp(), {"sensors.s={at: [340, 50, 380], snap: true}"}); }, {"sensors.s", "metres"}));
}

TEST(Snap, IsOfferedForWhatLiesOffThePart) {
  EXPECT_TRUE(is_refused([] { fill(ramp(), {"sensors.s=[0.34, 0.05, 0.38]"}); }, {"snap"}));
  EXPECT_TRUE(
      is_refused([] { fill(ramp(), {"gates.xmin={pressure: 2e5, at: [0.34, 0.05, 0.38], radius: 0.01}"}); }, {"snap"}));
}

// By Peaceman's result, a lone node of a square grid with a five-point stencil has a radius of 0.2 cells.
TEST(GateRadius, ThatOfALoneNodeIsToldWithinAFifth) {
  const Fill run = fill(box_of(Shape::triangle, {1, 1}, {10, 10}),
                        {"gates={g: {pressure: 2e5, at: [0.5, 0.5], radius: 2 mm}}", "time.end=1"});
  ASSERT_EQ(run.warnings.size(), 1U);
  const std::string lead = "radius of about ";
  ASSERT_THAT(run.warnings[0], HasSubstr(lead));
  EXPECT_TRUE(is_close(std::stod(run.warnings[0].substr(run.warnings[0].find(lead) + lead.size())), 20, 0.2));
  EXPECT_THAT(run.warnings[0], HasSubstr("not 2 mm"));
}

TEST(GateRadius, ThatIsResolvedGetsNoWarning) {
  const Fill run = fill(box_of(Shape::triangle, {1, 1}, {40, 40}),
                        {"gates={g: {pressure: 2e5, at: [0.5, 0.5], radius: 0.1}}", "time.end=1"});
  EXPECT_THAT(run.warnings, testing::IsEmpty());
}

}  // namespace
}  // namespace sprue::test
