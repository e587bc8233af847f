#include <iostream>

#include <fmt/format.h>

#include "physics/heat/model.hpp"
#include "tests/physics/run.hpp"

namespace sprue::test {
namespace {

Solved moving(const HostMesh& mesh, const std::vector<std::string>& changes) {
  const std::string deck = R"(
regions: {default: {conductivity: 1e-6, density: 1, specific_heat: 1, velocity: [1, 0, 0]}}
boundaries: {xmin: {temperature: 400}, xmax: {type: outlet}}
)";
  Solved run = solve(heat::physics(), deck, mesh, changes);
  EXPECT_TRUE(run.results.converged);
  return run;
}

HostMesh tetrahedra(Index n) { return shaken(box_of(Shape::tetrahedron, {1, 1, 1}, {n, n, n}), 0.15 / n); }

double order_without_conduction(const std::function<HostMesh(Index)>& mesh, Index cells) {
  const std::string field = "400 + exp(x + y/2 - z/2)";
  const auto error = [&](Index n) {
    return moving(mesh(n), {"regions.default.source=exp(x + y/2 - z/2)", "boundaries.xmin.temperature=" + field})
        .error("temperature", Expression::parse(field, {}));
  };
  const double found = order(error(cells), error(2 * cells));
  if (world().is_root()) std::cout << fmt::format("Order {:.2f}.\n", found);
  return found;
}

TEST(Convection, IsOfSecondOrderOnHexahedra) {
  EXPECT_GT(order_without_conduction([](Index n) { return box_of(Shape::hexahedron, {1, 1, 1}, {n, n, n}); }, 8), 1.9);
}

TEST(Convection, IsBetterThanFirstOrderOnTetrahedra) { EXPECT_GT(order_without_conduction(tetrahedra, 6), 1.4); }

TEST(Convection, CarriesAStepWithoutOvershoot) {
  for (const HostMesh& mesh : {tetrahedra(8), shaken(box_of(Shape::triangle, {1, 1}, {30, 30}), 0.006)}) {
    const Solved run = moving(mesh, {"boundaries.xmin.temperature=400 + 50*tanh(1000*(y - 0.5))",
                                     "probes={low: [0.9, 0.15, 0], high: [0.9, 0.85, 0]}"});
    EXPECT_GT(run["regions.default.min_temperature"], 350 - 0.01);
    EXPECT_LT(run["regions.default.max_temperature"], 450 + 0.01);
    EXPECT_NEAR(run["probes.low.temperature"], 350, 1);
    EXPECT_NEAR(run["probes.high.temperature"], 450, 1);
  }
}

// 150 J/kg leave: 100 of them in the peak, and 1 for each kelvin.
TEST(Convection, GivesUpTheEnthalpyOfATable) {
  const Solved run =
      moving(box_of(Shape::quadrilateral, {1, 1}, {40, 3}),
             {"regions.default.specific_heat={table: [[370, 1], [375, 21], [380, 1]]}", "regions.default.source=-150"});
  EXPECT_NEAR(run["boundaries.xmax.mean_temperature"], 350, 0.01);
  EXPECT_TRUE(is_close(run["energy.carried"], -150, 1e-4));
  EXPECT_LT(run["conservation.energy"], 1e-5);
}

TEST(Convection, NothingEntersThroughTheFacetsOfAWall) {
  const auto roughen = [](const Vec3& p) { return Vec3{p.x, p.y * (1 + 0.002 * std::cos(20 * pi * p.x)), 0}; };
  const Solved run =
      moving(mapped(box_of(Shape::quadrilateral, {1, 1}, {20, 10}), roughen), {"boundaries.ymax.temperature=300"});
  EXPECT_GT(run["regions.default.min_temperature"], 399.9);
}

}  // namespace
}  // namespace sprue::test
