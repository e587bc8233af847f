#include <gmock/gmock.h>

#include "tests/physics/flow/slit.hpp"

namespace sprue::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

// At a given pressure, heat thins the melt, which then flows faster and heats more. With next to no cooling, that
// has no steady state.
TEST(Failure, AThermalRunawayStopsEarlyAndKeepsItsFields) {
  const Solved run = flow_in(slit(), {"fluid.temperature_shift={model: arrhenius, activation: 20000, reference: 470}",
                                      "fluid.conductivity=0.001", "fluid.specific_heat=0.01", "fluid.density=1",
                                      "boundaries.xmin.temperature=470", "boundaries.ymax.temperature=470"});
  EXPECT_FALSE(run.results.converged);
  EXPECT_LT(run["solver.iterations"], 20);
  EXPECT_THAT(run.results.story, Contains(HasSubstr("diverged")));
  EXPECT_THAT(run.results.story, Contains(HasSubstr("changed most at (")));
  EXPECT_THAT(run.results.story, Contains(HasSubstr("without the temperature_shift")));
  EXPECT_TRUE(std::isfinite(run.error("velocity", [](const Vec3&) { return 0; })));
}

TEST(Failure, APushThatNothingResistsDoesNotPassForConverged) {
  const Solved run = flow_in(slit(), {"boundaries.ymax={type: symmetry}"});
  EXPECT_FALSE(run.results.converged);
  EXPECT_THAT(run.results.story, Contains(HasSubstr("No boundary is a wall")));
}

TEST(Failure, TheIterationLimitEndsARunUnconverged) {
  const Solved run = flow_in(slit(), {"solver.max_iterations=2"});
  EXPECT_FALSE(run.results.converged);
  EXPECT_EQ(run["solver.iterations"], 2);
  EXPECT_THAT(run.results.story, Contains(HasSubstr("Raise solver.max_iterations")));
}

TEST(Failure, GivenVelocitiesMustCancelWithoutAnOutlet) {
  const auto leaving_at = [](const std::string& speed) {
    return flow_in(slit(), {"boundaries.xmin={type: inlet, velocity: [0.01, 0, 0]}",
                            "boundaries.xmax={type: inlet, velocity: [" + speed + ", 0, 0]}"});
  };
  EXPECT_TRUE(is_refused([&] { leaving_at("0.005"); }, {"deck.yaml", "no way out", "type: outlet"}));
  const Solved run = leaving_at("0.01005");
  EXPECT_TRUE(run.results.converged);
  EXPECT_TRUE(is_close(run["boundaries.xmax.mean_velocity"], 0.01, 1e-12));
}

TEST(Failure, AFormulaWithoutAValueIsRefused) {
  EXPECT_TRUE(is_refused([] { flow_in(slit(), {"body_force=['sqrt(x - 0.001)', 0, 0]"}); },
                         {"body_force", "no finite value at ("}));
}

}  // namespace
}  // namespace sprue::test
