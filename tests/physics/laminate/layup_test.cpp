#include "tests/physics/laminate/assembled.hpp"

namespace sprue::test {
namespace {

const std::string angled =
    "preforms.default={layup: [{material: glass, thickness: 4 mm, angle: 30 deg}, {material: glass, thickness: 2 mm, "
    "angle: -45 deg}]}";

// The thickness times the permeability of a ply of glass, for a gradient at an angle to its fibres.
double glass_across(double thickness, double degrees) {
  return thickness * (glass_k[1] + (glass_k[0] - glass_k[1]) * std::pow(std::cos(degrees * pi / 180), 2));
}

// `side` is 1 if z is up, and -1 if it is down.
void expect_angled_plies(const Assembled& part, int side) {
  for (const double gradient : {0, 50, 90})
    EXPECT_TRUE(is_close(part.dissipation(rising_at(gradient)),
                         glass_across(0.004, gradient - side * 30) + glass_across(0.002, gradient + side * 45), 1e-11));
}

HostMesh turned_over(HostMesh mesh, const std::function<bool(Index)>& test) {
  for (const Shape shape : mesh.cell_shapes())
    for (Index cell = 0; cell < mesh.blocks[shape].size(); ++cell) {
      const auto first = mesh.blocks[shape].nodes.begin() + cell * corner_count(shape);
      if (test(cell)) std::reverse(first, first + corner_count(shape));
    }
  return mesh;
}

TEST(Layup, PliesAddTheirTurnedTensorsAndTheirPores) {
  for (const HostMesh& mesh : {irregular_square(), box_of(Shape::quadrilateral, {1, 1}, {5, 7})}) {
    const Assembled part = assemble(mesh, {angled}, {1});
    expect_angled_plies(part, 1);
    EXPECT_TRUE(is_close(part.volume(), 0.006 * glass_porosity, 1e-12));
  }
}

TEST(Layup, AStripFillsAsOneOfTheMeanFabricWould) {
  const Solved run = fill_part(box_of(Shape::quadrilateral, {1, 0.02}, {100, 2}),
                               {"preforms.default={layup: [{material: glass, thickness: 4 mm, angle: 90 deg}, "
                                "{material: net, thickness: 1 mm}]}"});
  const double pores = 0.004 * glass_porosity + 0.001 * net_porosity;
  EXPECT_TRUE(
      is_close(run["fill_time"], pores * resin_viscosity / (2 * drive * (0.004 * glass_k[1] + 0.001 * net_k)), 1e-6));
}

TEST(Layup, UpIsTheSideThatMostCellsHaveUnlessANormalPicksIt) {
  for (const HostMesh& mesh : {irregular_square(), box_of(Shape::quadrilateral, {1, 1}, {5, 7})}) {
    const HostMesh mostly_down = turned_over(mesh, [](Index cell) { return cell % 3 != 0; });
    expect_angled_plies(assemble(turned_over(mesh, [](Index cell) { return cell % 3 == 0; }), {angled}), 1);
    expect_angled_plies(assemble(mostly_down, {angled}), -1);
    expect_angled_plies(assemble(mostly_down, {angled, "preforms.default.normal=[1, 0, 1]"}), 1);
  }
}

TEST(Layup, FlipsSuitTheSummedTensor) {
  const Assembled part = assemble(irregular_square(), {angled, "preforms.default.layup.1.angle=35 deg",
                                                       "materials.glass.permeability=[1e-10, 1e-12]"});
  EXPECT_LT(part.worst_coupling(), 1e-6);
}

TEST(Layup, AFibreFractionIsOneLessThePorosity) {
  const Assembled part =
      assemble(box_of(Shape::quadrilateral, {1, 1}, {4, 4}),
               {"preforms.default={permeability: 1e-10, fibre_fraction: 0.5 + 0.2*x, thickness: 1 mm}"});
  EXPECT_TRUE(is_close(part.volume(), 0.001 * 0.4, 1e-12));
}

TEST(Layup, ContradictionsAreRefused) {
  const HostMesh mesh = irregular_square(4);
  EXPECT_TRUE(refuses(mesh, {angled, "preforms.default.permeability=1e-10"}, {"permeability", "both a layup"}));
  EXPECT_TRUE(refuses(box_of(Shape::hexahedron, {1, 1, 1}, {2, 2, 2}), {angled}, {"layup", "solid"}));
  EXPECT_TRUE(refuses(mesh, {angled, "preforms.default.layup.1.material=glas"}, {"layup.1.material", "'glass'"}));
  EXPECT_TRUE(refuses(mesh, {angled, "preforms.default.layup.0.angle=45"}, {"layup.0.angle", "45 deg"}));
  EXPECT_TRUE(refuses(mesh, {angled, "preforms.default.layup.0.angel=0"}, {"layup.0.angel", "'angle'"}));
  EXPECT_TRUE(refuses(mesh, {"preforms.default={layup: [{material: net}]}"}, {"layup.0.thickness", "missing"}));
  EXPECT_TRUE(refuses(mesh, {"preforms.default={layup: {material: net}}"}, {"layup.thickness", "missing"}));
  EXPECT_TRUE(refuses(mesh, {"preforms.default={layup: [net]}"}, {"layup.0", "a table"}));
  EXPECT_TRUE(refuses(mesh, {"preforms.default={layup: []}"}, {"layup", "0 values"}));
  EXPECT_TRUE(refuses(mesh, {"materials.glass.fibre_fraction=0.5"}, {"materials.glass", "both"}));
  EXPECT_TRUE(refuses(mesh, {"materials.net={permeability: 1e-9}"}, {"materials.net.porosity", "fibre_fraction"}));
  EXPECT_TRUE(refuses(mesh, {angled, "preforms.default.normal=[1, 0, 0]"}, {"normal", "no side"}));
  HostMesh halves = mesh;
  add_cell_group(halves, "left", [](const Vec3& p) { return p.x < 0.5; });
  EXPECT_TRUE(refuses(halves,
                      {angled, "preforms.default.normal=[0, 0, 1]",
                       "preforms.left={layup: [{material: net, thickness: 1 mm}], normal: [0, 0, -1]}"},
                      {"'default' and 'left'", "opposite sides"}));
}

TEST(Footprint, ItIsTheAreaAsSeenAlongTheClampDirection) {
  const HostMesh roof = mapped(irregular_square(), [](const Vec3& p) { return Vec3{p.x, p.y, 0.75 * p.x}; });
  const auto seen = [](const HostMesh& mesh, const Changes& changes) {
    const Assembled part = assemble(mesh, changes);
    return part.total(part.footprint);
  };
  EXPECT_TRUE(is_close(seen(roof, {}), 1, 1e-12));
  EXPECT_TRUE(is_close(seen(roof, {"clamp_direction=[-2, 0, 0]"}), 0.75, 1e-12));
  EXPECT_TRUE(is_close(seen(roof, {"preforms.default.layers=3"}), 1, 1e-12));
  for (const Shape shape : shapes_of_dimension(3))
    EXPECT_TRUE(
        is_close(seen(shaken(box_of(shape, {1, 2, 3}, {3, 3, 3}), 0.04), {"clamp_direction=[0, 1, 0]"}), 3, 1e-12));
}

}  // namespace
}  // namespace sprue::test
