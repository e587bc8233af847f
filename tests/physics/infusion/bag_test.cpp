// A strip under a vacuum bag. Its pressure is a function of s = x / sqrt(t) alone:
//
//     (D p')' = -s h' / 2,    with D = K h / viscosity, and the thickness h and K following p.
//
// At the front p = 0, and the flow -D p' fills the dry pores.

#include "tests/physics/infusion/run.hpp"

namespace sprue::test {
namespace {

constexpr double bag_pressure = 1e5;

double fibre_fraction(double pressure) { return 0.5 - 0.1 * pressure / bag_pressure; }
double thickness_at(double pressure) { return thickness * 0.5 / fibre_fraction(pressure); }
double conductance(double pressure) {
  return permeability * std::pow(4, pressure / bag_pressure) * thickness_at(pressure) / viscosity;
}

struct Profile {
  double s;       // at the gate's pressure
  double inflow;  // there, times the root of the time
};

// Integrates from the front to the gate's pressure, by the midpoint rule in p.
Profile behind(double front) {
  constexpr int steps = 2000;
  constexpr double step = bag_pressure / steps;
  Profile at{front, porosity * thickness * front / 2};
  for (int k = 0; k < steps; ++k) {
    const double rise = thickness_at((k + 1) * step) - thickness_at(k * step);
    const Profile middle{at.s - conductance(k * step) / at.inflow * step / 2, at.inflow + at.s * rise / 4};
    at = {at.s - conductance((k + 0.5) * step) / middle.inflow * step, at.inflow + middle.s * rise / 2};
  }
  return at;
}

double similar_front() {
  double low = 0.01;
  double high = 1;
  for (int k = 0; k < 50; ++k) (behind((low + high) / 2).s < 0 ? low : high) = (low + high) / 2;
  return low;
}

Fill under_bag(std::vector<std::string> more) {
  more.insert(more.begin(), {"bag.pressure=1e5", "gates.xmin.pressure=1e5",
                             "preforms.default.compaction={fibre_fraction: {table: [[0, 0.4], [1e5, 0.5]]}, "
                             "permeability: {table: [[0.4, 8e-10], [0.5, 2e-10]]}}"});
  return fill(fine_strip(), more);
}

TEST(Bag, TheFrontAndTheResinFollowTheSimilaritySolution) {
  const double front = similar_front();
  const Fill run = under_bag({"sensors.s=[0.5, 0.05]"});
  const double time = 1 / (front * front);
  EXPECT_TRUE(is_close(run["fill_time"], time, 0.01));
  EXPECT_TRUE(is_close(run["sensors.s.arrival_time"], time / 4, 0.02));
  EXPECT_TRUE(is_close(run["injected_volume"], 0.1 * 2 * behind(front).inflow * std::sqrt(time), 0.005));
  EXPECT_TRUE(is_close(run["max_thickness"], thickness_at(bag_pressure), 1e-6));
  EXPECT_TRUE(is_close(run["min_thickness"], thickness, 0.01));
  EXPECT_LT(run["conservation.resin"], 1e-10);
}

TEST(Bag, APumpFillsTheSwellToo) {
  const Fill run = under_bag({"gates.xmin={flow_rate: 1e-7}"});
  EXPECT_EQ(run.stopped_by(), "full");
  EXPECT_GT(run["swell_volume"], 0);
  EXPECT_TRUE(is_close(1e-7 * run["fill_time"], pores_a_metre + run["swell_volume"], 1e-6));
}

TEST(Bag, APumpThatWouldLiftItIsWarnedOf) {
  const Fill run = under_bag({"gates.xmin={flow_rate: 1e-5}"});
  EXPECT_EQ(run.stopped_by(), "full");
  EXPECT_THAT(run.warnings, testing::Contains(testing::HasSubstr("would lift")));
}

}  // namespace
}  // namespace sprue::test
