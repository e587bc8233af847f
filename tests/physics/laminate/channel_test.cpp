#include "core/mesh/elements.hpp"
#include "tests/physics/laminate/assembled.hpp"

namespace sprue::test {
namespace {

double bore(double diameter) { return pi * diameter * diameter / 4; }
double poiseuille(double diameter) { return pi * std::pow(diameter, 4) / 128; }

constexpr double square_pores = plain_thickness * plain_porosity;

TEST(Channel, APipeOnLinesAddsItsConductanceAndItsVolume) {
  for (const int refinements : {0, 2}) {
    const Assembled part = assemble(irregular_square(), {"channels.ymin.diameter=5 mm"}, {refinements});
    EXPECT_TRUE(is_close(part.dissipation_in_channels(rising_at(0)), poiseuille(0.005), 1e-10));
    EXPECT_TRUE(is_close(part.dissipation(rising_at(0)), poiseuille(0.005) + plain_k * plain_thickness, 1e-10));
    EXPECT_TRUE(is_close(part.volume(), square_pores + bore(0.005), 1e-12));
  }
}

TEST(Channel, AGapIsARectangularDuctAsHighAsTheLaminate) {
  // A square duct passes 0.0351442537 a^4, and one of 2 by 1 passes 0.1143408386 b^4.
  const Assembled square = assemble(irregular_square(), {"channels.ymin.gap=4 mm"});
  EXPECT_TRUE(is_close(square.dissipation_in_channels(rising_at(0)), 0.0351442537 * std::pow(0.004, 4), 1e-8));
  EXPECT_TRUE(is_close(square.volume(), square_pores + 0.004 * 0.004, 1e-12));
  const Assembled slot = assemble(box_of(Shape::tetrahedron, {1, 1, 1}, {3, 3, 3}),
                                  {"channels.slot={gap: 1 mm, height: 2 mm, path: [[0, 0, 1], [1, 0, 1]]}"});
  EXPECT_TRUE(is_close(slot.dissipation_in_channels(rising_at(0)), 0.1143408386 * std::pow(0.001, 4), 1e-8));
}

TEST(Channel, TheZigzagOfADiagonalPathAddsNeitherResistanceNorVolume) {
  for (const HostMesh& mesh : {irregular_square(20), box_of(Shape::quadrilateral, {1, 1}, {20, 20})})
    for (const int refinements : {0, 1}) {
      const Assembled part = assemble(mesh, {"channels.feed={diameter: 5 mm, path: [[0, 1], [1, 0]]}"}, {refinements});
      EXPECT_TRUE(is_close(part.volume() - square_pores, std::sqrt(2) * bore(0.005), 1e-10));
      EXPECT_TRUE(is_close(part.dissipation_in_channels(rising_at(-45)), std::sqrt(2) * poiseuille(0.005), 1e-3));
    }
}

TEST(Channel, AClosedPathOfManyPointsIsFollowedAllTheWayRound) {
  std::string path;
  for (int k = 0; k <= 300; ++k)
    path += "[" + std::to_string(0.5 + 0.4 * std::cos(k * pi / 150)) + ", " +
            std::to_string(0.5 + 0.4 * std::sin(k * pi / 150)) + "],";
  const Assembled part = assemble(irregular_square(40), {"channels.ring={diameter: 5 mm, path: [" + path + "]}"});
  EXPECT_TRUE(is_close(part.volume() - square_pores, 0.8 * pi * bore(0.005), 1e-4));
  // Once round, the polar angle rises by 2 pi, so the resistance follows from the steps in it.
  double conductance = 0;
  for (Index row = 0; row < part.owned; ++row)
    for (Offset k = part.starts[row]; k < part.starts[row + 1]; ++k) {
      if (part.of_channels[k] >= 0) continue;
      const Vec3 a = part.points[row] - Vec3{0.5, 0.5};
      const Vec3 b = part.points[part.columns[k]] - Vec3{0.5, 0.5};
      EXPECT_NEAR(norm(a), 0.4, 0.025);
      conductance -= part.of_channels[k] / 2 * std::pow(std::atan2(cross(a, b).z, dot(a, b)) / (2 * pi), 2);
    }
  EXPECT_TRUE(is_close(world().sum(conductance), poiseuille(0.005) / (0.8 * pi), 0.01));
}

TEST(Channel, ADiagonalPipeFillsInItsOwnTimeWhereTheFabricIsTight) {
  const Solved run =
      fill_part(irregular_square(30), {"preforms.default={permeability: 1e-14, porosity: 1e-3, thickness: 0.1 mm}",
                                       "channels.feed={diameter: 10 mm, path: [[0, 1], [1, 0]]}", "sensors.end=[1, 0]",
                                       "gates={corner: {pressure: 0.9 bar, at: [0, 1], radius: 1 mm}}"});
  // The last node is half full once all but a quarter of an edge is.
  EXPECT_TRUE(is_close(run["sensors.end.arrival_time"],
                       2 * bore(0.01) * resin_viscosity / (2 * poiseuille(0.01) * drive), 0.02));
}

TEST(Channel, MultigridCopesWithAPipeFarMoreConductiveThanTheFabric) {
  // Along one edge the pipe passes 1e5 times what the fabric does.
  const Solved run =
      fill_part(irregular_square(50), {"channels.feed={diameter: 16 mm, path: [[0, 0.2], [0.5, 0.5], [0.9, 0.4]]}"});
  EXPECT_TRUE(run.results.converged);
  EXPECT_LE(run["solver.most_linear_iterations"], 30);
  EXPECT_TRUE(is_close(run["injected_volume"], run["pore_volume"], 1e-8));
}

TEST(Channel, OneThatIsNotOnThePartIsRefused) {
  HostMesh mesh = irregular_square();
  const auto along = [](const std::string& path) {
    return Changes{"channels.feed={diameter: 5 mm, path: " + path + "}"};
  };
  EXPECT_TRUE(
      refuses(mesh, along("[[0, 0.5], [1.4, 0.5]]"), {"channels.feed.path", "leaves the part", "(1.4, 0.5, 0)"}));
  EXPECT_TRUE(refuses(mesh, along("[[0, 0], [0.5, 0, 0.2], [1, 0]]"), {"leaves the part"}));
  EXPECT_TRUE(refuses(mesh, along("[[0, 0], [0.001, 0]]"), {"too short"}));
  EXPECT_TRUE(refuses(mesh, along("[[0, 0], [0, 0]]"), {"the same"}));
  const HostMesh arch = mapped(mesh, [](const Vec3& p) { return Vec3{p.x, p.y, 0.4 * std::sin(pi * p.x)}; });
  EXPECT_TRUE(refuses(arch, along("[[0, 0.5], [1, 0.5]]"), {"leaves the part", "curves"}));
  const HostMesh two = side_by_side(mesh, mapped(mesh, [](const Vec3& p) { return p + Vec3{1.01}; }), "2");
  EXPECT_TRUE(refuses(two, along("[[0.5, 0.5], [1.5, 0.5]]"), {"separate pieces"}));

  EXPECT_TRUE(refuses(mesh, {"channels.box.diameter=5 mm"}, {"channels.box", "no lines"}));
  EXPECT_TRUE(refuses(mesh, {"channels.keel.diameter=5 mm"}, {"no group 'keel'"}));
  const std::array<Index, 2> far_apart{0, 5};
  mesh.groups.push_back({{"beam"}, {}});
  mesh.groups.back().members[Shape::line].push_back(add_element(mesh, Shape::line, far_apart.data(), 0));
  EXPECT_TRUE(refuses(mesh, {"channels.beam.diameter=5 mm"}, {"channels.beam", "no edge of a cell"}));
}

TEST(Channel, ItNeedsOneWholeSection) {
  const HostMesh mesh = irregular_square(4);
  EXPECT_TRUE(refuses(mesh, {"channels.ymin={}"}, {"neither"}));
  EXPECT_TRUE(refuses(mesh, {"channels.ymin={diameter: 1 mm, gap: 1 mm}"}, {"both"}));
  EXPECT_TRUE(refuses(mesh, {"channels.ymin={diameter: 1 mm, height: 1 mm}"}, {"channels.ymin.height"}));
  EXPECT_TRUE(refuses(box_of(Shape::hexahedron, {1, 1, 1}, {2, 2, 2}),
                      {"channels.slot={gap: 1 mm, path: [[0, 0], [1, 0]]}"}, {"solid", "height"}));
}

}  // namespace
}  // namespace sprue::test
