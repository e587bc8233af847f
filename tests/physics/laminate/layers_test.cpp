#include "core/mesh/elements.hpp"
#include "tests/physics/laminate/assembled.hpp"

namespace sprue::test {
namespace {

const std::string under_net =
    "preforms.default={layup: [{material: glass, thickness: 4 mm}, {material: net, thickness: 1 mm}], layers: 4}";
constexpr double pores = 0.004 * glass_porosity + 0.001 * net_porosity;

// A strip along x, rolled up about y with z towards the axis. Its chords keep the flat strip's lengths.
HostMesh rolled(const HostMesh& strip, double cell, double radius) {
  const double turn = 2 * std::asin(cell / (2 * radius)) / cell;
  return mapped(strip, [=](const Vec3& p) {
    return Vec3{radius * std::sin(turn * p.x), p.y, radius * (1 - std::cos(turn * p.x))};
  });
}

TEST(Layers, PliesConductSideBySideInThePlaneAndInSeriesThroughIt) {
  for (const HostMesh& mesh : {irregular_square(6), box_of(Shape::quadrilateral, {1, 1}, {1, 1})}) {
    const Assembled part = assemble(mesh, {under_net}, {1});
    EXPECT_TRUE(is_close(part.volume(), pores, 1e-12));
    EXPECT_TRUE(is_close(part.dissipation(rising_at(90)), 0.004 * glass_k[1] + 0.001 * net_k, 1e-7));
    // The pressure that drives 1 m/s through both plies.
    const Field through = [](const Vec3& p) {
      return std::min(p.z, 0.004) / glass_k[2] + std::max(p.z - 0.004, 0.0) / net_k;
    };
    EXPECT_TRUE(is_close(part.dissipation(through), 0.004 / glass_k[2] + 0.001 / net_k, 1e-7));
  }
}

TEST(Layers, TheMouldSideLagsUnderAFlowMediumOnAFlatShellAndOnACurvedOne) {
  const HostMesh strip = box_of(Shape::quadrilateral, {1, 0.02}, {100, 2});
  const Solved flat = fill_part(strip, {under_net, "sensors.mould=[0.5, 0.01, 0]", "sensors.bag=[0.5, 0.01, 0.005]"});
  const Solved curved = fill_part(rolled(strip, 0.01, 0.3), {under_net});
  EXPECT_TRUE(is_close(curved["fill_time"], flat["fill_time"], 1e-6));
  EXPECT_TRUE(is_close(curved["pore_volume"], 0.02 * pores, 1e-12));
  EXPECT_GT(flat["sensors.mould.arrival_time"], 1.1 * flat["sensors.bag.arrival_time"]);
  EXPECT_LE(curved["solver.most_linear_iterations"], 30);
  // The plies lie on the up side, towards the axis.
  double least = 1;
  for (const Vec3& p : curved.points) least = std::min(least, std::hypot(p.x, p.z - 0.3));
  EXPECT_NEAR(world().min(least), 0.295, 1e-9);
  EXPECT_EQ(curved.field("pressure").size(), curved.points.size());
}

TEST(Layers, ACurvedShellUnderAnOpenMediumFillsThroughItsThickness) {
  const HostMesh shell = rolled(box_of(Shape::triangle, {0.2, 0.1}, {10, 5}), 0.02, 0.1);
  const Solved run =
      fill_part(shell, {under_net, "materials.net.permeability=1e-4", "materials.glass.permeability=1e-13"});
  EXPECT_TRUE(is_close(run["fill_time"], glass_porosity * resin_viscosity * 0.004 * 0.004 / (2 * 1e-13 * drive), 1e-3));
}

TEST(Layers, APreformWithFewerCellsGivesTheRestToItsThickestPly) {
  HostMesh mesh = box_of(Shape::quadrilateral, {1, 1}, {4, 4});
  add_cell_group(mesh, "left", [](const Vec3& p) { return p.x < 0.5; });
  const Assembled part = assemble(mesh, {under_net,
                                         "preforms.left={layup: [{material: net, thickness: 2 mm}, "
                                         "{material: glass, thickness: 7 mm}]}"});
  EXPECT_TRUE(is_close(part.volume(), (pores + 0.002 * net_porosity + 0.007 * glass_porosity) / 2, 1e-12));
  for (Index node = 0; node < count_of(part.points); ++node)
    if (part.points[node].x < 0.4) {
      EXPECT_NEAR(part.points[node].z, node % 9 == 0 ? 0 : 0.001 * (node % 9 + 1), 1e-15);
    }
}

TEST(Layers, ARibOnASkinFillsThroughTheJoint) {
  HostMesh mesh = box_of(Shape::quadrilateral, {0.2, 0.02}, {10, 1});
  std::array<Index, 2> foot{5, 16};
  for (int step = 1; step <= 5; ++step) {
    const std::array<Index, 4> corners{foot[0], foot[1], mesh.node_count() + 1, mesh.node_count()};
    for (Index& node : foot) {
      mesh.points.push_back(mesh.points[node] + Vec3{0, 0, 0.02});
      mesh.node_tags.push_back(mesh.node_count());
      node = mesh.node_count() - 1;
    }
    add_element(mesh, Shape::quadrilateral, corners.data(), 100 + step);
  }
  const Solved run = fill_part(mesh, {"preforms.default.layers=3"});
  // Beyond the joint, two equal branches draw on the first 0.1 m.
  EXPECT_TRUE(
      is_close(run["fill_time"], plain_porosity * resin_viscosity * 0.01 * (0.5 + 2 + 0.5) / (plain_k * drive), 1e-6));
}

TEST(Layers, AChannelLiesOnTheBagSide) {
  const Assembled part = assemble(irregular_square(6), {under_net, "channels.ymin.diameter=5 mm"});
  EXPECT_TRUE(is_close(part.dissipation_in_channels([](const Vec3& p) { return p.z > 0.00499 ? p.x : 0; }),
                       pi * std::pow(0.005, 4) / 128, 1e-10));
}

TEST(Layers, TheyNeedAShellAndAPermeabilityThroughIt) {
  EXPECT_TRUE(
      refuses(box_of(Shape::hexahedron, {1, 1, 1}, {2, 2, 2}), {"preforms.default.layers=2"}, {"layers", "solid"}));
  EXPECT_TRUE(refuses(irregular_square(4), {under_net, "materials.glass.permeability=[2e-11, 1e-11]"},
                      {"materials.glass.permeability", "K3"}));
}

}  // namespace
}  // namespace sprue::test
