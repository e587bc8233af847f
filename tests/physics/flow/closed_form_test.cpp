#include <fmt/format.h>

#include "core/mesh/description.hpp"
#include "tests/physics/flow/slit.hpp"

namespace sprue::test {
namespace {

constexpr double newtonian_speed = wall_stress * half_gap / (3 * viscosity);

TEST(Slit, HasPoiseuillesFlowAndStressInEveryShapeOfCell) {
  for (const Shape shape : cell_shapes) {
    const Solved run = flow_in(box_of(shape, {length, half_gap, half_gap / 2}, {20, 8, 2}));
    EXPECT_TRUE(is_close(run["boundaries.xmax.mean_velocity"], newtonian_speed, 0.015)) << name_of(shape);
    EXPECT_TRUE(is_close(run["boundaries.ymax.mean_shear_stress"], wall_stress, 0.01)) << name_of(shape);
    EXPECT_LT(run["conservation.mass"], 1e-5) << name_of(shape);
  }
}

TEST(Slit, WritesItsFields) {
  const Solved run = flow_in(slit());
  const auto rate = [](const Vec3& p) { return wall_stress / viscosity * p.y / half_gap; };
  EXPECT_LT(run.error("pressure", [](const Vec3& p) { return pressure_drop * (1 - p.x / length); }),
            1e-4 * pressure_drop);
  EXPECT_LT(run.error("shear_rate", rate), 0.005 * wall_stress / viscosity);
  EXPECT_EQ(run.error("viscosity", [](const Vec3&) { return viscosity; }), 0);
  EXPECT_LT(run.error("wall_shear_stress", [](const Vec3& p) { return p.y > 0.95 * half_gap ? wall_stress : 0; }),
            1e-4 * wall_stress);
}

TEST(Slit, ZonesTakeTheirShareOfTheParabola) {
  // The border between the zones cuts through a face.
  const Solved run = flow_in(slit(25), {"boundaries.xmax.zones={core: {box: [[0, 0], [1, 0.5 mm]]}, "
                                        "skin: {box: [[0, 0.5 mm], [1, 1]]}}"});
  EXPECT_TRUE(is_close(run["balance.core"], 11.0 / 8, 0.001));
  EXPECT_TRUE(is_close(run["balance.skin"], 5.0 / 8, 0.001));
}

TEST(Slit, AMassFlowNeedsThePressureOfItsVolume) {
  const double mass_flow = density * newtonian_speed * half_gap;
  const Solved run = flow_in(
      slit(), {fmt::format("boundaries.xmin={{type: inlet, mass_flow: {}}}", mass_flow), "probes.a=[3 mm, 0.4 mm]"});
  EXPECT_TRUE(is_close(run["boundaries.xmax.mass_flow"], mass_flow, 1e-5));
  EXPECT_TRUE(is_close(run["probes.a.pressure"], 0.4 * pressure_drop, 0.003));
}

// Half of a slit that narrows from 10 mm to 1 mm, and then runs straight for 10 mm.
HostMesh contraction() {
  return mapped(box_of(Shape::quadrilateral, {0.06, 1}, {60, 10}), [](const Vec3& p) {
    return Vec3{p.x, p.y * half_gap * std::clamp(1 + 900 * (0.05 - p.x), 1.0, 10.0)};
  });
}

TEST(Contraction, ThePressureThatAFlowNeedsDrivesThatFlow) {
  for (const char* model : {"{model: power_law, consistency: 2e4, index: 0.2}",
                            "{model: carreau, zero_shear: 1e4, time_constant: 1, index: 0.2}"})
    for (const double flow_rate : {1e-6, 1e-4}) {
      const std::string melt = fmt::format("fluid.viscosity={}", model);
      // The uniform inflow of this run costs 1 % more pressure than the free inflow of the next, and so 5 % of flow.
      const Solved fed =
          flow_in(contraction(), {melt, fmt::format("boundaries.xmin={{type: inlet, flow_rate: {}}}", flow_rate)});
      const Solved run = flow_in(
          contraction(), {melt, fmt::format("boundaries.xmin.pressure={}", fed["boundaries.xmin.mean_pressure"])});
      EXPECT_TRUE(run.results.converged);
      EXPECT_LT(run["solver.iterations"], 60);
      EXPECT_TRUE(is_close(run["boundaries.xmax.flow_rate"], flow_rate, 0.08)) << model;
    }
}

TEST(Slip, AddsNaviersSpeedToTheSlitsOwn) {
  constexpr double index = 0.4;
  constexpr double consistency = 2e4;
  const double sheared = index / (2 * index + 1) * half_gap * std::pow(wall_stress / consistency, 1 / index);
  // SIMPLE would need many thousand iterations to get a plug moving, so it has the wall that slips less.
  for (const auto& [algorithm, sliding] : {std::pair{"coupled", 0.002}, {"coupled", 0.2}, {"simple", 0.002}})
    for (const double exponent : {0.7, 1.0, 2.5}) {
      const Solved run = flow_in(slit(), {"fluid.viscosity={model: power_law, consistency: 2e4, index: 0.4}",
                                          fmt::format("boundaries.ymax.slip={{coefficient: {}, exponent: {}}}",
                                                      sliding / std::pow(wall_stress, exponent), exponent),
                                          fmt::format("solver.algorithm={}", algorithm)});
      EXPECT_TRUE(run.results.converged);
      EXPECT_TRUE(is_close(run["boundaries.xmax.mean_velocity"], sheared + sliding, 0.004))
          << algorithm << ' ' << exponent << ' ' << sliding;
    }
}

// The speed in the middle of the slit, after the pressure has acted for a time in units of half_gap^2 / nu.
double start_up_speed(double time) {
  double missing = 0;
  for (int k = 0; k < 20; ++k) {
    const double wave = (k + 0.5) * pi;
    missing += (k % 2 == 0 ? 4 : -4) / std::pow(wave, 3) * std::exp(-wave * wave * time);
  }
  return 1.5 * newtonian_speed * (1 - missing);
}

Solved start_up(int steps, const std::string& algorithm = "coupled") {
  const double end = 0.5 * half_gap * half_gap * density / viscosity;
  return flow_in(box_of(Shape::quadrilateral, {length, half_gap}, {4, 40}),
                 {fmt::format("time={{step: {}, end: {}}}", end / steps, end), "probes.a=[2.5 mm, 0]",
                  "solver.tolerance=1e-6", "solver.algorithm=" + algorithm});
}

TEST(StartUp, FollowsTheSeriesAtSecondOrderInTime) {
  const Solved fine = start_up(20);
  const std::vector<double> speeds = fine.column("a.velocity.0");
  ASSERT_EQ(speeds.size(), 20U);
  EXPECT_TRUE(is_close(speeds[9], start_up_speed(0.25), 0.005));
  EXPECT_TRUE(is_close(speeds[19], start_up_speed(0.5), 0.001));
  const double coarse = start_up(5).vector("probes.a.velocity").x;
  const double middling = start_up(10).vector("probes.a.velocity").x;
  EXPECT_GT(order(coarse - middling, middling - speeds[19]), 1.8);
  EXPECT_TRUE(is_close(start_up(5, "simple").vector("probes.a.velocity").x, coarse, 1e-4));
}

TEST(Rest, WeightIsCarriedByThePressureAlone) {
  const Solved run = solve(flow::physics(),
                           "fluid: {density: 1000, viscosity: 1}\nbody_force: [0, 0, -9810]\n"
                           "boundaries: {zmax: {type: outlet, pressure: 1 bar}, default: {type: wall}}",
                           shaken(box_of(Shape::tetrahedron, {0.1, 0.1, 0.1}, {4, 4, 4}), 0.004));
  EXPECT_TRUE(run.results.converged);
  EXPECT_LT(run.error("pressure", [](const Vec3& p) { return 1e5 + 9810 * (0.1 - p.z); }), 1e-3);
  EXPECT_LT(run.error(
                "velocity", [](const Vec3&) { return 0; }, 2),
            1e-6);
}

}  // namespace
}  // namespace sprue::test
