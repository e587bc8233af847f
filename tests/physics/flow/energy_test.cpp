#include "tests/physics/flow/slit.hpp"

namespace sprue::test {
namespace {

constexpr double conductivity = 0.2;

Solved warm_flow_in(const HostMesh& mesh, std::vector<std::string> changes) {
  changes.insert(changes.begin(),
                 {"fluid.conductivity=0.2", "fluid.specific_heat=2000", "boundaries.xmin.temperature=470"});
  return flow_in(mesh, changes);
}

TEST(ViscousHeating, IsTheWorkOfThePressureWithOrWithoutSlip) {
  for (const char* wall : {"boundaries.ymax={type: wall}", "boundaries.ymax.slip={coefficient: 5e-7}"}) {
    const Solved run = warm_flow_in(slit(), {wall});
    EXPECT_TRUE(is_close(run["energy.generated"], pressure_drop * run["boundaries.xmax.flow_rate"], 1e-4)) << wall;
    // A little is conducted back out through the inlet.
    const double rise =
        (1 - run["boundaries.xmin.heat_flow"] / run["energy.generated"]) * pressure_drop / (density * 2000);
    EXPECT_TRUE(is_close(run["boundaries.xmax.bulk_temperature"] - 470, rise, 1e-3)) << wall;
    EXPECT_LT(run["conservation.energy"], 1e-4) << wall;
  }
}

TEST(ViscousHeating, MakesAQuarticProfileBetweenCoolWalls) {
  const Solved run = warm_flow_in(slit(40), {"fluid.specific_heat=0.01", "boundaries.ymax.temperature=470",
                                             "probes={a: [4.5 mm, 0], b: [4.5 mm, 0.8 mm]}"});
  const double rise = wall_stress * wall_stress * half_gap * half_gap / (12 * viscosity * conductivity);
  EXPECT_TRUE(is_close(run["probes.a.temperature"] - 470, rise, 0.005));
  EXPECT_TRUE(is_close(run["probes.b.temperature"] - 470, rise * (1 - std::pow(0.8, 4)), 0.005));
}

TEST(TemperatureShift, AtAFixedTemperatureScalesTheViscosity) {
  const Solved run = flow_in(slit(), {"fluid.temperature_shift={model: arrhenius, activation: 5000, reference: 500}",
                                      "fluid.temperature=450"});
  const double shift = std::exp(5000 * (1.0 / 450 - 1.0 / 500));
  EXPECT_TRUE(is_close(run["boundaries.xmax.mean_velocity"], wall_stress * half_gap / (3 * viscosity * shift), 1e-3));
}

// The wall's viscosity is 200 times the melt's, and the skin between them is thinner than a cell.
TEST(TemperatureShift, AFrozenSkinSettlesWithinItsBounds) {
  const HostMesh mesh = shaken(box_of(Shape::tetrahedron, {length, half_gap, half_gap}, {12, 5, 3}), 3e-5);
  const Solved run =
      warm_flow_in(mesh, {"fluid.temperature_shift={model: arrhenius, activation: 14200, reference: 470}",
                          "boundaries.ymax.temperature=400", "fluid.viscous_heating=false"});
  EXPECT_TRUE(run.results.converged);
  EXPECT_LT(run["solver.iterations"], 40);
  EXPECT_GT(run["min_temperature"], 400);
  EXPECT_LT(run["max_temperature"], 470.2);  // conduction in skewed cells is not strictly bounded
  EXPECT_LT(run["conservation.energy"], 1e-4);
}

}  // namespace
}  // namespace sprue::test
