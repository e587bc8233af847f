// A deck of heat against its mesh.

#include "physics/common/labelled_mesh.hpp"
#include "tests/physics/decks/sample_cases.hpp"

namespace sprue::test {
namespace {

constexpr const char* steel = "{conductivity: 14}";
constexpr const char* outlet = "boundaries.xmax={type: outlet}";

std::string region(const std::string& name, const std::string& table) { return "regions." + name + "=" + table; }

TEST(HeatMesh, FacesBordersAndPiecesAreFound) {
  const HostMesh mesh = slab();
  Log log;
  const LabelledMesh labelled =
      label_mesh(mesh, {{{"left"}, {"default"}}, {{"default"}, {"xmax"}}, {{"seam"}}}, {}, log);
  ASSERT_EQ(labelled.outer_faces.size(), 12);
  for (const OuterFace& face : labelled.outer_faces)
    EXPECT_EQ(face.boundary, centre_of(mesh, face.side).x == 4 ? 1 : 0);
  ASSERT_EQ(labelled.region_borders.size(), 2);
  for (const auto& sides : labelled.region_borders) EXPECT_EQ(centre_of(mesh, sides[1]).x, 2);
  EXPECT_EQ(labelled.pieces.size(), 1);
  EXPECT_EQ(std::abs(labelled.plane_normal.value().z), 1);
}

TEST(HeatMesh, EveryCellNeedsExactlyOneRegion) {
  EXPECT_TRUE(heat_refuses({"regions.default=null", region("left", steel)},
                           {"cooling.yaml: regions", "(2.5, 0.5, 0) m is in no region", "box, right or lower"}));
  HostMesh mesh = slab();
  mesh.groups.clear();
  add_cell_group(mesh, "left", [](const Vec3& p) { return p.x < 2; });
  EXPECT_TRUE(heat_refuses({"regions.default=null", region("left", steel), "boundaries=null"},
                           {"Add the region 'default'"}, mesh));
  EXPECT_TRUE(heat_refuses({region("left", steel), region("lower", steel)},
                           {"regions.lower", "both the regions 'left' and 'lower'", "larger region 'default'"}));
  EXPECT_TRUE(heat_refuses({region("seam", steel)}, {"regions.seam", "holds no cells", "group of surfaces"}));
}

TEST(HeatMesh, AContactIsAGroupOfInnerFacesOfItsOwn) {
  const std::string seam = "contacts.seam.coefficient=500";
  EXPECT_NO_THROW(check_heat({seam}));
  EXPECT_TRUE(heat_refuses({"contacts.ymax.coefficient=500"}, {"contacts.ymax", "on the outside", "both sides share"}));
  EXPECT_TRUE(heat_refuses({"contacts.left.coefficient=500"}, {"contacts.left", "no inner faces", "inner curves"}));
  HostMesh mesh = slab();
  add_node_group(mesh, "weld", [](const Vec3& p) { return p.x == 2; });
  EXPECT_TRUE(
      heat_refuses({seam, "contacts.weld.coefficient=5"}, {"contacts.weld", "the contacts 'seam' and 'weld'"}, mesh));
}

TEST(HeatMesh, AFlatMeshMovesInItsPlane) {
  EXPECT_TRUE(heat_refuses({region("default", moving("[0, 0, 1]"))},
                           {"regions.default.velocity", "out of its plane", "transient"}));
}

TEST(HeatMesh, MaterialEntersWhereItsTemperatureIsGiven) {
  EXPECT_NO_THROW(check_heat({region("default", moving("[1, 0]")), outlet}));
  const std::string backwards = region("default", moving("[-1, 0]"));
  EXPECT_TRUE(heat_refuses({backwards, outlet}, {"boundaries.xmax", "through this outlet", "Reverse the velocity"}));
  EXPECT_TRUE(heat_refuses({backwards}, {"regions.default.velocity", "enters at (4, ", "Give the boundary there"}));
  EXPECT_TRUE(heat_refuses({backwards, "boundaries.xmax.heat_flux=1"}, {"boundaries.xmax", "no temperature is given"}));
}

TEST(HeatMesh, MaterialSlidesAlongABorderOrCarriesItsMassAcross) {
  const std::string left = region("left", moving("[1, 0]"));
  EXPECT_NO_THROW(check_heat({region("lower", moving("[1, 0]")), outlet}));
  EXPECT_NO_THROW(check_heat({left, region("right", moving("[2, 0]", 500)), outlet}));
  EXPECT_TRUE(heat_refuses({left}, {"regions.left.velocity", "'default', which stands still", "Let it slide"}));
  EXPECT_TRUE(heat_refuses({left, region("right", moving("[2, 0]")), outlet},
                           {"regions.right.velocity", "'left', which does not carry the same mass"}));
}

TEST(HeatMesh, EachPieceNeedsSomethingToSetItsSteadyTemperature) {
  const Phrases floating{"cooling.yaml: boundaries", "steady temperature of the mesh", "heat_transfer"};
  EXPECT_TRUE(heat_refuses({"boundaries.xmin={heat_flux: 1}"}, floating));
  EXPECT_TRUE(heat_refuses({"boundaries.xmin={heat_transfer: {coefficient: 0, ambient: 300}}"}, floating));
  EXPECT_NO_THROW(check_heat({"boundaries.xmin={heat_transfer: {coefficient: 1, ambient: 300}}"}));
  const HostMesh two = side_by_side(slab(), mapped(slab(), [](const Vec3& p) { return p + Vec3{10, 0, 0}; }), "2");
  EXPECT_TRUE(heat_refuses({}, {"the piece of the mesh with", "(10.5, "}, two));
  EXPECT_NO_THROW(
      check_heat({region("default", moving("[0, 0]")), "time={step: 1, end: 2}", "initial_temperature=300"}, two));
}

}  // namespace
}  // namespace sprue::test
