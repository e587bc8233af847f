#include "core/geometry/gaps.hpp"

#include "tests/support/meshes.hpp"
#include "tests/support/support.hpp"

namespace sprue::test {
namespace {

TEST(Gaps, ABoxHasTheFewestCellsWhereItWasGivenThem) {
  for (const Shape shape : {Shape::triangle, Shape::quadrilateral, Shape::tetrahedron, Shape::hexahedron}) {
    const std::optional<Gap> gap = gap_of_fewest_cells(box_of(shape, {1, 0.3, 0.1}, {10, 3, 5}), false);
    ASSERT_TRUE(gap);
    EXPECT_NEAR(gap->width, 0.3, 1e-12);
    EXPECT_NEAR(gap->cells, 3, 1e-9);
    EXPECT_NEAR(gap->middle.y, 0.15, 1e-12);
  }
}

TEST(Gaps, AThinRegionIsAGapOnlyOnRequest) {
  HostMesh mesh = box_of(Shape::hexahedron, {1, 1, 1}, {8, 8, 10});
  add_cell_group(mesh, "coat", [](const Vec3& p) { return p.z > 0.8; });
  EXPECT_NEAR(gap_of_fewest_cells(mesh, false).value_or(Gap{}).cells, 8, 1e-9);
  EXPECT_NEAR(gap_of_fewest_cells(mesh, true).value_or(Gap{}).cells, 2, 1e-9);
  EXPECT_NEAR(gap_of_fewest_cells(mesh, true).value_or(Gap{}).width, 0.2, 1e-12);
}

TEST(Gaps, OnAShellTheyFollowTheSurface) {
  const HostMesh gutter = mapped(box_of(Shape::quadrilateral, {1, pi}, {40, 20}), [](const Vec3& p) {
    return Vec3{p.x, std::cos(p.y), std::sin(p.y)};
  });
  const Gap gap = gap_of_fewest_cells(gutter, false).value_or(Gap{});
  EXPECT_NEAR(gap.cells, 20, 1e-9);
  EXPECT_NEAR(gap.width, 20 * 2 * std::sin(pi / 40), 1e-9);
}

TEST(Gaps, WallsThatMeetInACornerMakeNone) {
  const HostMesh rhombus = mapped(box_of(Shape::triangle, {1, 1}, {20, 20}), [](const Vec3& p) {
    return Vec3{p.x + p.y / std::sqrt(2), p.y / std::sqrt(2)};
  });
  const std::vector<Gap> gaps = find_gaps(rhombus, false);
  EXPECT_FALSE(gaps.empty());
  for (const Gap& gap : gaps) EXPECT_NEAR(gap.width, 1 / std::sqrt(2), 1e-9);
}

}  // namespace
}  // namespace sprue::test
