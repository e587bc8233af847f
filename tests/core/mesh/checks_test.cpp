#include "core/mesh/box.hpp"
#include "core/mesh/description.hpp"
#include "core/mesh/merge.hpp"
#include "core/mesh/quality.hpp"
#include "core/mesh/survey.hpp"
#include "core/mesh/tidy.hpp"
#include "tests/core/mesh/samples.hpp"
#include "tests/support/support.hpp"

namespace sprue::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

// What a survey says against a mesh once it is tidy; nothing, if all is well.
std::string complaint_about(HostMesh mesh) {
  tidy(mesh);
  const Survey found = survey(mesh);
  if (found.fault) return found.fault->cause + ". " + found.fault->fix;
  return found.slit ? "slit: " + found.slit->cause : "";
}

HostMesh side_by_side(const HostMesh& left, const HostMesh& right, const Vec3& shift) {
  HostMesh mesh;
  add_part(mesh, left, {}, "left");
  add_part(mesh, right, shift, "right");
  return mesh;
}

HostMesh square(Index cells) { return make_box({1, 1, 0}, {cells, cells, 0}); }
HostMesh cube(Index cells) { return make_box({1, 1, 1}, {cells, cells, cells}); }

TEST(Tidy, DropsUnusedNodesAndLowerElementsThatAreLooseOrInNoGroup) {
  HostMesh mesh = mesh_of({{9, 9, 9}, {0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, Shape::line, {{2, 3}, {0, 1}, {1, 2}});
  add_element(mesh, Shape::triangle, Corners{1, 2, 3}.data(), 4);
  mesh.groups.emplace_back(Group{{"edge"}, {}}).members[Shape::line] = {1, 2};
  EXPECT_THAT(tidy(mesh).clipped_groups, ElementsAre(0));
  EXPECT_THAT(mesh.node_tags, ElementsAre(2, 3, 4));
  EXPECT_THAT(mesh.blocks[Shape::line].tags, ElementsAre(3));
  EXPECT_THAT(nodes_of(mesh, mesh.groups[0]), ElementsAre(0, 1));
}

TEST(Tidy, KeepsATwiceListedCellOnceAndInBothGroups) {
  HostMesh mesh = mesh_of(square(1).points, Shape::triangle, {{0, 1, 3}, {3, 1, 0}, {0, 3, 2}});
  mesh.groups.emplace_back(Group{{"half"}, {}}).members[Shape::triangle] = {0};
  mesh.groups.emplace_back(Group{{"whole"}, {}}).members[Shape::triangle] = {1, 2};
  tidy(mesh);
  EXPECT_THAT(mesh.blocks[Shape::triangle].tags, ElementsAre(1, 3));
  EXPECT_THAT(mesh.groups[0].members[Shape::triangle], ElementsAre(0));
  EXPECT_THAT(mesh.groups[1].members[Shape::triangle], ElementsAre(0, 1));
}

TEST(Tidy, TurnsCollapsedCellsIntoTheShapesThatTheyAre) {
  struct Case {
    Shape listed;
    std::vector<Index> corners;
    Shape meant;
  };
  for (const Case& c : std::vector<Case>{{Shape::quadrilateral, {0, 1, 2, 2}, Shape::triangle},
                                         {Shape::quadrilateral, {0, 1, 2, 0}, Shape::triangle},
                                         {Shape::hexahedron, {0, 1, 2, 2, 3, 4, 5, 5}, Shape::prism},
                                         {Shape::hexahedron, {0, 3, 4, 1, 2, 5, 5, 2}, Shape::prism},
                                         {Shape::hexahedron, {0, 1, 2, 3, 4, 4, 4, 4}, Shape::pyramid},
                                         {Shape::hexahedron, {0, 1, 2, 2, 3, 3, 3, 3}, Shape::tetrahedron},
                                         {Shape::prism, {0, 1, 2, 3, 3, 3}, Shape::tetrahedron},
                                         {Shape::prism, {0, 4, 1, 3, 4, 2}, Shape::pyramid}}) {
    HostMesh mesh = mesh_of(regular(c.meant).points, c.listed, {c.corners});
    mesh.groups.emplace_back(Group{{"part"}, {}}).members[c.listed] = {0};
    const Tidied tidied = tidy(mesh);
    EXPECT_EQ(tidied.collapsed_cells, 1);
    EXPECT_EQ(tidied.turned_cells, 0);
    ASSERT_EQ(describe_members(mesh.groups[0]), "1 " + name_of(c.meant));
    EXPECT_EQ(mesh.cell_count(), 1);
    EXPECT_NEAR(assess(mesh, {c.meant, 0}).quality, 1, 1e-14);
  }
}

TEST(Tidy, TurnsAMirroredSolidOfAnyShape) {
  for (const Shape shape : shapes_of_dimension(3)) {
    HostMesh mesh = regular(shape);
    for (Vec3& point : mesh.points) point.x = -point.x;
    EXPECT_EQ(tidy(mesh).turned_cells, 1);
    EXPECT_NEAR(assess(mesh, {shape, 0}).quality, 1, 1e-14) << name_of(shape);
  }
}

TEST(Survey, NamesAZeroSizeCellWithItsPosition) {
  EXPECT_THAT(complaint_about(mesh_of({{0, 0, 0}, {0.1, 0.3, 0}, {0.2, 0.6, 0}}, Shape::triangle, {{0, 1, 2}})),
              HasSubstr("triangle 1 at (0.1, 0.3, 0) m has zero size"));
  EXPECT_THAT(complaint_about(mesh_of(square(1).points, Shape::triangle, {{0, 1, 1}})), HasSubstr("zero size"));
  EXPECT_THAT(complaint_about(mesh_of(square(1).points, Shape::tetrahedron, {{0, 1, 2, 3}})), HasSubstr("zero size"));
  EXPECT_THAT(complaint_about(mesh_of(cube(1).points, Shape::hexahedron, {{0, 1, 3, 2, 4, 5, 7, 7}})),
              HasSubstr("edge of zero size"));
}

TEST(Survey, NamesATangledCell) {
  EXPECT_THAT(complaint_about(mesh_of(square(1).points, Shape::quadrilateral, {{0, 1, 2, 3}})),
              HasSubstr("quadrilateral 1 at (0.5, 0.5, 0) m is tangled"));
  HostMesh dented = cube(1);
  dented.points[7] = {0.3, 0.3, 0.3};
  EXPECT_THAT(complaint_about(dented), AllOf(HasSubstr("hexahedron 1"), HasSubstr("tangled")));
}

TEST(Survey, NamesTheCellThatIsFoldedOverItsNeighbours) {
  // In each, the last node has been pushed out through the side opposite the origin.
  EXPECT_THAT(complaint_about(mesh_of({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0.6, 0.6, 0}}, Shape::triangle,
                                      {{0, 1, 3}, {1, 2, 3}, {2, 0, 3}})),
              AllOf(HasSubstr("triangle 2 at"), HasSubstr("folded")));
  EXPECT_THAT(complaint_about(mesh_of({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0.5, 0.5, 0.5}}, Shape::tetrahedron,
                                      {{0, 1, 2, 4}, {0, 3, 1, 4}, {1, 3, 2, 4}, {0, 2, 3, 4}})),
              AllOf(HasSubstr("tetrahedron 3 at"), HasSubstr("folded")));
}

TEST(Survey, AcceptsReversedCreasedAndBranchingSheets) {
  const double degree = pi / 180;
  const std::vector<Vec3> points{{0, 0, 0},  {0, 1, 0}, {1, 0, 0},
                                 {-1, 0, 0}, {0, 0, 1}, {std::cos(degree), 0, std::sin(degree)}};
  EXPECT_EQ(complaint_about(mesh_of(points, Shape::triangle, {{0, 1, 2}, {0, 1, 3}})), "");
  EXPECT_EQ(complaint_about(mesh_of(points, Shape::triangle, {{0, 1, 2}, {1, 0, 5}})), "");
  EXPECT_EQ(complaint_about(mesh_of(points, Shape::triangle, {{0, 1, 2}, {1, 0, 3}, {0, 1, 4}})), "");
}

TEST(Survey, AcceptsFortyTrianglesAtANodeAndCellsTenThousandTimesLongerThanWide) {
  std::vector<Vec3> points;
  std::vector<std::vector<Index>> fan;
  for (Index k = 0; k < 40; ++k) {
    points.push_back({std::cos(k * pi / 20), std::sin(k * pi / 20), 0});
    fan.push_back({40, k, (k + 1) % 40});
  }
  points.emplace_back();
  EXPECT_EQ(complaint_about(mesh_of(points, Shape::triangle, fan)), "");
  EXPECT_EQ(complaint_about(make_box({1, 1e-4, 0}, {3, 3, 0})), "");
  EXPECT_EQ(complaint_about(make_box({1, 1, 1e-4}, {3, 3, 3})), "");
}

TEST(Survey, NamesBothPartsThatTouchUnmerged) {
  const auto names_both =
      AllOf(HasSubstr("'left'"), HasSubstr("'right'"), HasSubstr("mesh.merge"), testing::Not(HasSubstr("slit")));
  HostMesh rib = square(2);
  for (Vec3& point : rib.points) std::swap(point.x, point.z);
  EXPECT_THAT(complaint_about(side_by_side(square(2), square(2), {1, 0, 0})), names_both);
  EXPECT_THAT(complaint_about(side_by_side(square(2), square(3), {1, 0.1, 0})), names_both);
  EXPECT_THAT(complaint_about(side_by_side(square(3), rib, {0.45, 0, 0})), names_both);
  EXPECT_THAT(complaint_about(side_by_side(cube(2), cube(3), {1, 0, 0})), names_both);
  EXPECT_THAT(complaint_about(side_by_side(cube(3), make_box({0.1, 0.1, 0.1}, {1, 1, 1}), {0.4, 0.4, 0.4})),
              names_both);
}

TEST(Survey, AcceptsPartsThatAreApartOrMeetOnlyAtACorner) {
  EXPECT_EQ(complaint_about(side_by_side(square(2), square(2), {0, 0, 0.01})), "");
  EXPECT_EQ(complaint_about(side_by_side(square(2), square(2), {1, 1, 0})), "");
  EXPECT_EQ(complaint_about(side_by_side(cube(2), cube(2), {1.01, 0, 0})), "");
}

TEST(Survey, TakesASeamWithinOnePieceForASlit) {
  HostMesh mesh = square(2);
  mesh.points.push_back(mesh.points[1]);
  mesh.node_tags.push_back(10);
  mesh.blocks[Shape::quadrilateral].nodes[4] = 9;
  EXPECT_THAT(complaint_about(mesh), AllOf(HasSubstr("slit"), HasSubstr("(0.5, 0.25, 0)")));
}

TEST(Survey, ListsPiecesLargestFirst) {
  const Survey found = survey(side_by_side(square(1), square(3), {5, 0, 0}));
  ASSERT_EQ(found.pieces.size(), 2U);
  EXPECT_EQ(found.pieces[0].cell_count, 9);
  EXPECT_EQ(found.pieces[0].bounds.low.x, 5);
  EXPECT_EQ(found.boundary.size(), 4U + 12U);
}

TEST(Merge, ClosesGapsWithinItsToleranceAndNoOthers) {
  HostMesh mesh = side_by_side(cube(2), cube(2), {1 + 1e-5, 0, 0});
  EXPECT_EQ(merge_nodes(mesh, 0.9e-5, {}), 0);
  EXPECT_EQ(merge_nodes(mesh, 1.1e-5, {}), 9);
  tidy(mesh);
  EXPECT_EQ(mesh.node_count(), 5 * 3 * 3);
  EXPECT_EQ(survey(mesh).pieces.size(), 1U);
  EXPECT_EQ(complaint_about(mesh), "");
}

TEST(Merge, RefusesAToleranceThatWouldCollapseCells) {
  HostMesh mesh = square(2);
  EXPECT_TRUE(is_refused(
      [&] {
        merge_nodes(mesh, 0.6, {"deck.yaml", 3, "mesh.merge"});
      },
      {"mesh.merge", "collapse", "500 mm"}));
}

}  // namespace
}  // namespace sprue::test
