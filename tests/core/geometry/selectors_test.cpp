// Groups by position, on meshes that have no CAD entities.

#include "core/geometry/selectors.hpp"

#include <sstream>

#include "tests/support/meshes.hpp"
#include "tests/support/support.hpp"

namespace sprue::test {
namespace {

using Kind = Selector::Kind;
using Level = Plane::Level;

Selector plane(int axis, Level level, double coordinate = 0) { return {Kind::plane, {}, {axis, level, coordinate}}; }
Selector by(Kind kind, const std::vector<Vec3>& points) { return {kind, {}, {}, points}; }

HostMesh brick(Shape shape = Shape::tetrahedron) { return box_of(shape, {3, 2, 1}, {6, 4, 2}); }

// A sheet 3 m by 2 m. Its last metre is folded up at x = 2.
HostMesh angle() {
  return mapped(box_of(Shape::triangle, {3, 2}, {12, 8}), [](const Vec3& p) {
    return Vec3{std::min(p.x, 2.0), p.y, std::max(p.x - 2, 0.0)};
  });
}

class Selecting : public testing::Test {
 protected:
  Extent find(HostMesh mesh, const std::vector<Selector>& selectors, const std::string& name = "found") {
    Log log(said, false);
    add_placed_groups(mesh, {{{name}, selectors}}, false, log);
    return extent_of(mesh, mesh.groups.back());
  }

  testing::AssertionResult finds(const HostMesh& mesh, const std::vector<Selector>& selectors, const Extent& expected) {
    const Extent found = find(mesh, selectors);
    if (found.dimension == expected.dimension && std::abs(found.measure - expected.measure) < 1e-9 &&
        norm(found.centre - expected.centre) < 1e-9)
      return testing::AssertionSuccess();
    return testing::AssertionFailure() << found.measure << " m^" << found.dimension << " at " << found.centre.x << ", "
                                       << found.centre.y << ", " << found.centre.z;
  }

  testing::AssertionResult refuses(const HostMesh& mesh, const Selector& selector,
                                   const std::vector<std::string>& phrases) {
    return is_refused([&] { find(mesh, {selector}); }, phrases);
  }

  std::ostringstream said;
};

TEST_F(Selecting, APlaneTakesTheFacesOfEverySolidShape) {
  for (const Shape shape : {Shape::tetrahedron, Shape::pyramid, Shape::prism, Shape::hexahedron}) {
    EXPECT_TRUE(finds(brick(shape), {plane(0, Level::min)}, {2, 2, {0, 1, 0.5}}));
    EXPECT_TRUE(finds(brick(shape), {plane(2, Level::max)}, {2, 6, {1.5, 1, 1}}));
    EXPECT_TRUE(finds(brick(shape), {plane(1, Level::coordinate, 2)}, {2, 3, {1.5, 2, 0.5}}));
  }
}

TEST_F(Selecting, APlaneTakesAShellsFreeEdgesAndNotItsFold) {
  EXPECT_TRUE(finds(angle(), {plane(2, Level::max)}, {1, 2, {2, 1, 1}}));
  EXPECT_TRUE(finds(angle(), {plane(0, Level::max)}, {1, 4, {2, 1, 0.75}}));
}

TEST_F(Selecting, APlaneWithNoBoundaryInItTakesTheBorderOfTwoGroups) {
  HostMesh mesh = brick();
  add_cell_group(mesh, "steel", [](const Vec3& p) { return p.x > 1; });
  EXPECT_TRUE(finds(mesh, {plane(0, Level::coordinate, 1)}, {2, 2, {1, 1, 0.5}}));
  EXPECT_TRUE(finds(mesh, {by(Kind::solid_at, {{2.9, 1, 0.5}})}, {3, 4, {2, 1, 0.5}}));
  EXPECT_TRUE(finds(mesh, {by(Kind::face_at, {{0.2, 1, 1}})}, {2, 2, {0.5, 1, 1}}));
}

TEST_F(Selecting, ABoxTakesCellsOrIfThinTheBoundary) {
  EXPECT_TRUE(finds(brick(), {by(Kind::box, {{2, 1, 9}, {1, 0, -9}})}, {3, 1, {1.5, 0.5, 0.5}}));
  EXPECT_TRUE(finds(brick(), {by(Kind::box, {{0, 0, 1}, {1, 2, 1}})}, {2, 2, {0.5, 1, 1}}));
}

TEST_F(Selecting, AFaceEndsAtSharpEdgesAndNotAtAGentleCurve) {
  EXPECT_TRUE(finds(brick(), {by(Kind::face_at, {{3.01, 0.3, 0.4}})}, {2, 2, {3, 1, 0.5}}));
  EXPECT_TRUE(finds(angle(), {by(Kind::face_at, {{2, 1, 0.6}})}, {2, 2, {2, 1, 0.5}}));
  const HostMesh gutter = mapped(box_of(Shape::quadrilateral, {1, pi}, {2, 12}), [](const Vec3& p) {
    return Vec3{p.x, std::cos(p.y), std::sin(p.y)};
  });
  EXPECT_NEAR(find(gutter, {by(Kind::face_at, {{0.5, 0, 1}})}).measure, 24 * std::sin(pi / 24), 1e-9);
}

TEST_F(Selecting, AnEdgeRunsFromCornerToCorner) {
  EXPECT_TRUE(finds(brick(), {by(Kind::edge_at, {{1, 2, 1}})}, {1, 3, {1.5, 2, 1}}));
  EXPECT_TRUE(finds(angle(), {by(Kind::edge_at, {{0.7, 0, 0}})}, {1, 2, {1, 0, 0}}));
  EXPECT_TRUE(finds(angle(), {by(Kind::edge_at, {{2, 1, 0}})}, {1, 2, {2, 1, 0}}));
}

TEST_F(Selecting, AStretchTakesTheShortWayUnlessAPointBetweenSaysOtherwise) {
  EXPECT_TRUE(finds(angle(), {by(Kind::edge_between, {{0, 1, 0}, {1, 0, 0}})}, {1, 2, {0.25, 0.25, 0}}));
  EXPECT_NEAR(find(angle(), {by(Kind::edge_between, {{0, 1, 0}, {2, 1.5, 1}, {1, 0, 0}})}).measure, 8, 1e-9);
}

TEST_F(Selecting, SeveralSelectorsJoinAndAFaceCountsOnce) {
  EXPECT_TRUE(finds(brick(), {plane(0, Level::min), plane(0, Level::max), by(Kind::face_at, {{0, 1, 0.5}})},
                    {2, 4, {1.5, 1, 0.5}}));
}

TEST_F(Selecting, WhatFindsNothingSaysWhatIsNearest) {
  EXPECT_TRUE(refuses(brick(), plane(0, Level::coordinate, 2.5), {"x = 2.5 m", "the nearest that has one is x = 3 m"}));
  EXPECT_TRUE(refuses(brick(Shape::hexahedron), by(Kind::box, {{4, 0, 0}, {5, 0.5, 0.5}}), {"(2.75, 0.25, 0.25)"}));
  EXPECT_TRUE(refuses(brick(), by(Kind::face_at, {{1500, 1, 0.5}}), {"(3, 1, 0.5)", "in metres"}));
  EXPECT_TRUE(refuses(angle(), by(Kind::edge_between, {{1, 0, 0}, {1.01, 0, 0}}), {"more than a cell apart"}));
}

TEST_F(Selecting, APointWellOffThePartGetsAWarning) {
  find(brick(), {by(Kind::face_at, {{3.1, 1, 0.5}})});
  EXPECT_EQ(said.str(), "");
  find(brick(), {by(Kind::face_at, {{4, 1, 0.5}})});
  EXPECT_THAT(said.str(), testing::HasSubstr("is 1 m from the nearest"));
}

TEST_F(Selecting, ANameThatIsTakenIsRefused) {
  EXPECT_TRUE(is_refused([&] { find(brick(), {plane(0, Level::min)}, "xmax"); }, {"'xmax' already"}));
  EXPECT_TRUE(is_refused([&] { find(brick(), {plane(0, Level::min)}, "default"); }, {"another name"}));
}

}  // namespace
}  // namespace sprue::test
