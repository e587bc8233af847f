// A deck of flow against its mesh, and the checks of meshes and boundaries that heat shares.

#include "tests/core/mesh/samples.hpp"
#include "tests/physics/decks/sample_cases.hpp"

namespace sprue::test {
namespace {

using testing::HasSubstr;

constexpr const char* only_walls = "boundaries={default: {type: wall}}";

HostMesh two_slabs() {
  return side_by_side(slab(), mapped(slab(), [](const Vec3& p) { return p + Vec3{10, 0, 0}; }), "2");
}

TEST(FlowMesh, AChannelOfAnyShapeOfCellIsAcceptedAndAFlatOneIsAMetreDeep) {
  for (const Shape shape : cell_shapes) {
    const HostMesh mesh = box_of(shape, {1, 1, 1}, {2, 2, 2});
    EXPECT_EQ(check_flow(with_energy(), mesh).find("one metre deep") != std::string::npos, mesh.dimension() == 2);
  }
}

TEST(FlowMesh, ItMustBeASolidOrOneFlatSheet) {
  const std::vector<Vec3> points{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {1, 1, 0}};
  EXPECT_TRUE(flow_refuses({only_walls}, {"die.yaml: mesh", "no surface or volume cells", "Mesh the volume"},
                           mesh_of(points, Shape::line, {{0, 1}})));
  EXPECT_TRUE(flow_refuses({only_walls}, {"die.yaml: mesh", "3 cells", "(0.5, 0, 0) m", "Remove the sheets"},
                           mesh_of(points, Shape::triangle, {{0, 1, 2}, {1, 0, 3}, {0, 1, 4}})));
  EXPECT_TRUE(flow_refuses({}, {"die.yaml: mesh", "not flat", "physical group"}, mapped(slab(), [](const Vec3& p) {
                             return Vec3{p.x, p.y, 0.1 * p.x * p.x};
                           })));
  EXPECT_NO_THROW(check_flow({}, mapped(slab(), [](const Vec3& p) { return Vec3{p.x, p.y, p.x + p.y}; })));
}

TEST(FlowMesh, EveryOuterFaceNeedsACondition) {
  EXPECT_TRUE(
      flow_refuses({"boundaries.default=null"}, {"die.yaml: boundaries", "8 faces", "ymin and ymax", "List those"}));
  EXPECT_TRUE(flow_refuses({"boundaries={}"}, {"boundaries", "there is no boundary"}));
  HostMesh mesh = regular(Shape::quadrilateral);
  add_node_group(mesh, "floor", [](const Vec3& p) { return p.y == 0; });
  EXPECT_TRUE(
      flow_refuses({"boundaries={floor: {type: wall}}"}, {"3 faces", "in no group", "default: {type: wall}"}, mesh));
}

TEST(FlowMesh, ABoundaryIsAGroupOfOuterFacesOfItsOwn) {
  EXPECT_TRUE(flow_refuses({"boundaries.ymn={type: wall}"}, {"boundaries.ymn", "ymin"}));
  EXPECT_TRUE(flow_refuses({"boundaries.seam={type: wall}"}, {"boundaries.seam", "inside the mesh", "on the outside"}));
  EXPECT_TRUE(
      flow_refuses({"boundaries.left={type: wall}"}, {"boundaries.left", "no boundary faces", "group of curves"}));
  HostMesh mesh = slab();
  add_node_group(mesh, "lip", [](const Vec3& p) { return p.x == 4 && p.y < 1.5; });
  EXPECT_TRUE(flow_refuses({"boundaries.lip={type: wall}"},
                           {"boundaries.lip", "(4, 0.5, 0) m is in both the boundaries 'xmax' and 'lip'", "only one"},
                           mesh));
}

TEST(FlowMesh, ADefaultThatIsLeftNothingMayBeAWallButNoOpening) {
  Changes changes{"boundaries.ymin={type: wall}", "boundaries.ymax={type: symmetry}"};
  EXPECT_NO_THROW(check_flow(changes));
  changes.emplace_back("boundaries.default.type=outlet");
  EXPECT_TRUE(flow_refuses(changes, {"die.yaml:7: boundaries.default", "leave no face", "Take it out"}));
}

TEST(FlowMesh, AZoneMustCoverSomeOfItsOutlet) {
  const std::string box = "boundaries.xmax.zones.lip.box=";
  EXPECT_NO_THROW(check_flow({box + "[[0, 1.9], [4, 3]]"}));
  for (const char* corners : {"[[0, 0], [4 mm, 1 mm]]", "[[0, 2], [4, 3]]"})
    EXPECT_TRUE(flow_refuses({box + corners}, {"zones.lip", "from (4, 0, 0) m to (4, 2, 0) m", "in metres"}));
}

TEST(FlowMesh, AVelocityMustBeFiniteAndAWallsShouldRunAlongIt) {
  EXPECT_TRUE(flow_refuses({"boundaries.xmin={type: inlet, velocity: [sqrt(y - 1), 0]}"},
                           {"boundaries.xmin.velocity", "no finite value at (0, 0.5, 0) m", "negative number"}));
  EXPECT_THAT(check_flow({"boundaries.default.velocity=[1, 1]"}), HasSubstr("default.velocity crosses the wall"));
  EXPECT_THAT(check_flow({"boundaries.default.velocity=[1, 0]"}), Not(HasSubstr("crosses")));
}

TEST(FlowMesh, InflowNeedsAWayOutOfItsOwnPiece) {
  EXPECT_TRUE(flow_refuses({"boundaries.xmax=null"},
                           {"die.yaml:5: boundaries.xmin", "the mesh has no outlet", "type: outlet"}));
  EXPECT_TRUE(flow_refuses({"boundaries.xmax=null", "boundaries.xmax2={type: outlet}"},
                           {"boundaries.xmin", "no way out: the piece of the mesh with"}, two_slabs()));
  EXPECT_NO_THROW(check_flow({"boundaries.xmax={type: inlet, velocity: [1e-6, 0]}"}));
}

TEST(FlowMesh, OnlyAMeshOfOnePieceMayBeSealed) {
  EXPECT_NO_THROW(check_flow({only_walls}));
  EXPECT_TRUE(flow_refuses({}, {"die.yaml: boundaries", "nothing sets the pressure", "2 separate pieces", "an outlet"},
                           two_slabs()));
  EXPECT_NO_THROW(check_flow({"boundaries.xmax2={type: outlet}"}, two_slabs()));
}

TEST(FlowMesh, ASealedAndInsulatedMeltHasNoSteadyTemperature) {
  EXPECT_TRUE(flow_refuses(with_energy({only_walls}), {"die.yaml: boundaries", "steady temperature", "heat_transfer"}));
  EXPECT_NO_THROW(check_flow(with_energy({only_walls, "time={step: 1, end: 2}", "initial_temperature=400"})));
}

}  // namespace
}  // namespace sprue::test
