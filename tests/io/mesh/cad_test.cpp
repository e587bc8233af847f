// STEP files with no names in them. Gmsh writes each, in millimetres, as it runs a script.

#include "core/geometry/gaps.hpp"
#include "core/mesh/groups.hpp"
#include "tests/io/mesh/meshing.hpp"

namespace sprue::test {
namespace {

using testing::HasSubstr;

class Cad : public Gmsh {
 protected:
  /// Writes part.step.
  void draw(const std::string& script) {
    load_file("draw.geo",
              "SetFactory(\"OpenCASCADE\");\n" + script +
                  "\nSave \"part.step\";\nRecursive Delete { Volume{:}; }\nRecursive Delete { Surface{:}; }\n"
                  "Rectangle(999) = {0, 0, 0, 1, 1};\n");
  }
  HostMesh part(const std::string& keys) { return load("file: part.step, " + keys); }

  static Extent extent(const HostMesh& mesh, const std::string& group) {
    return extent_of(mesh, find_group(mesh, {group}));
  }
  /// The side of the regular triangles that would cover a group as its own do.
  static double cell_size(const HostMesh& mesh, const std::string& group) {
    const auto count = static_cast<double>(find_group(mesh, {group}).members[Shape::triangle].size());
    return std::sqrt(extent(mesh, group).measure / count / (std::sqrt(3) / 4));
  }
};

const std::string two_patches = "Rectangle(1) = {0, 0, 0, 60, 20}; Rectangle(2) = {60, 0, 0, 20, 20};";

TEST_F(Cad, TheNearestSolidFaceAndEdgeAreThoseOfTheModel) {
  draw("Box(1) = {0, 0, 0, 30, 20, 10}; Box(2) = {30, 0, 0, 10, 10, 10};");
  const HostMesh mesh = part(
      "size: 5 mm, merge: 0.01 mm, groups: {small: {solid_at: [35 mm, 5 mm, 5 mm]}, top: {face_at: [1 cm, 1 cm, 11 "
      "mm]}, rim: {edge_at: [0, 1 cm, 1 cm]}, joint: {face_at: [30 mm, 5 mm, 5 mm]}}");
  EXPECT_NEAR(extent(mesh, "small").measure, 1e-6, 1e-15);
  EXPECT_NEAR(extent(mesh, "top").measure, 6e-4, 1e-13);
  EXPECT_NEAR(extent(mesh, "rim").measure, 0.02, 1e-12);
  EXPECT_NEAR(extent(mesh, "joint").measure, 1e-4, 1e-13);
  EXPECT_NEAR(extent(mesh, "all").measure, 26e-4, 1e-12);  // so the solids are fused
}

TEST_F(Cad, APointAsNearToTwoFacesGetsAWarning) {
  draw(two_patches);
  part("size: 5 mm, merge: 0.01 mm, groups: {pad: {face_at: [60 mm, 1 cm, 0]}}");
  EXPECT_THAT(said, HasSubstr("as near to"));
}

TEST_F(Cad, MergeSewsPatchesThatStandALittleApart) {
  draw("Rectangle(1) = {0, 0, 0, 60, 20}; Rectangle(2) = {60.02, 0, 0, 20, 20};");
  EXPECT_NEAR(extent(part("size: 3 mm, merge: 0.05 mm"), "all").measure, 0.2, 1e-4);
}

TEST_F(Cad, AGroupGetsItsOwnSize) {
  draw(two_patches);
  const std::string keys =
      "merge: 0.01 mm, size: {default: 3 mm, fine: 0.5 mm}, groups: {far: {box: [[0, 0], [3 cm, 1]]}, ";
  for (const char* selector : {"{face_at: [70 mm, 1 cm, 0]}", "{box: [[60 mm, 0], [1, 1]]}"}) {
    const HostMesh mesh = part(keys + "fine: " + selector + "}");
    EXPECT_NEAR(cell_size(mesh, "fine"), 0.5e-3, 0.05e-3) << selector;
    EXPECT_NEAR(cell_size(mesh, "far"), 3e-3, 0.6e-3) << selector;
  }
  EXPECT_NEAR(cell_size(part("merge: 0.01 mm, size: {default: 3 mm, face_2: 1 mm}"), "face_2"), 1e-3, 0.1e-3);
}

TEST_F(Cad, ASizeForNoGroupOrBeyondAllMemoryIsRefused) {
  draw(two_patches);
  const std::string keys = "file: part.step, merge: 0.01 mm, groups: {land: {face_at: [0.07, 0.01, 0]}}, ";
  EXPECT_TRUE(refuses_keys(keys + "size: {default: 3 mm, lnad: 1 mm}", {"mesh.size.lnad", "'land'"}));
  EXPECT_TRUE(refuses_keys(keys + "size: {default: 3 mm, land: 1e-7}", {"mesh.size.land", "limit"}));
}

TEST_F(Cad, WithoutASizeTheThinnestGapGetsTheCellsThatThePhysicsNeeds) {
  draw(
      "Rectangle(1) = {0, 0, 0, 200, 200}; Rectangle(2) = {200, 99, 0, 30, 1};\n"
      "BooleanUnion(3) = {Surface{1}; Delete;}{Surface{2}; Delete;};");
  needs.cells_across = 4;
  const Gap gap = gap_of_fewest_cells(load("file: part.step"), false).value_or(Gap{});
  EXPECT_NEAR(gap.width, 1e-3, 1e-9);
  EXPECT_NEAR(gap.cells, 4.5, 1);
  EXPECT_THAT(said, HasSubstr("thinnest gap, of 1 mm"));
  needs.fewest_cells_across = 2;
  part("size: 5 mm");
  EXPECT_THAT(said, HasSubstr("Give a mesh.size of 250 µm"));
}

TEST_F(Cad, AGateGetsCellsOfAQuarterOfItsRadius) {
  draw("Rectangle(1) = {0, 0, 0, 400, 400};");
  const std::string keys = "size: 40 mm, groups: {round: {box: [[98 mm, 98 mm], [102 mm, 102 mm]]}}";
  for (const MeshNeeds::Spot& spot : {MeshNeeds::Spot{{0.1, 0.1, 0}, 0.002}, {{0.1, 0.1, 0.03}, 0.002, true}}) {
    needs.spots = {spot};
    EXPECT_NEAR(cell_size(part(keys), "round"), 0.5e-3, 0.1e-3);
  }
}

TEST_F(Cad, AClosedSkinStandsForItsVolumeOnRequest) {
  draw("Box(1) = {0, 0, 0, 30, 20, 10}; Delete { Volume{1}; }");
  const std::string keys = "size: 5 mm, merge: 0.01 mm";
  EXPECT_EQ(part(keys).dimension(), 2);
  needs.fills_closed_skins = true;
  const HostMesh solid = part(keys);
  EXPECT_NEAR(extent_of(solid, all_cells(solid)).measure, 6e-6, 1e-15);
}

TEST_F(Cad, AFaceThatCannotBeMeshedIsNamedWithItsPlace) {
  // The facets of a shell this thin cut through each other.
  draw(
      "Sphere(1) = {30, 0, 0, 10}; Sphere(2) = {30, 0, 0, 9.99}; Rotate {{1, 1, 0}, {30, 0, 0}, 1} { Volume{2}; }\n"
      "BooleanDifference{Volume{1}; Delete;}{Volume{2}; Delete;}");
  EXPECT_TRUE(refuses_keys("file: part.step, size: 3 mm", {"cannot mesh face_", "(0.03, 0, 0)", "smaller mesh.size"}));
}

}  // namespace
}  // namespace sprue::test
