#include <set>

#include "core/mesh/box.hpp"
#include "core/mesh/description.hpp"
#include "core/mesh/groups.hpp"
#include "core/mesh/point_tree.hpp"
#include "core/mesh/quality.hpp"
#include "core/mesh/sides.hpp"
#include "tests/core/mesh/samples.hpp"
#include "tests/support/support.hpp"

namespace sprue::test {
namespace {

TEST(Topology, FacesPointOutwardAndRunAlongEachEdgeOnceEachWay) {
  for (const Shape shape : shapes_of_dimension(3)) {
    const HostMesh mesh = regular(shape);
    std::multiset<Edge> of_faces;
    for (const Side& face : sides_of(shape)) {
      const auto point = [&](int k) { return mesh.points[face.corners[k]]; };
      EXPECT_GT(dot(cross(point(1) - point(0), point(2) - point(0)), point(0) - mesh.centre(shape, 0)), 0);
      for (const auto& [a, b] : edges_of(face.shape)) of_faces.insert({face.corners[a], face.corners[b]});
    }
    std::multiset<Edge> both_ways;
    for (const auto& [a, b] : edges_of(shape)) both_ways.insert({Edge{a, b}, Edge{b, a}});
    EXPECT_EQ(of_faces, both_ways) << name_of(shape);
    EXPECT_EQ(corner_count(shape) - edges_of(shape).size() + sides_of(shape).size(), 2) << "Euler's formula";
  }
}

TEST(Quality, IsOneForEveryRegularShape) {
  for (const Shape shape : all_shapes) {
    if (dimension_of(shape) < 2) continue;
    EXPECT_NEAR(assess(regular(shape), {shape, 0}).quality, 1, 1e-14) << name_of(shape);
  }
}

TEST(Quality, IsTheSineOfTheSharpestAngleAndTheWorstComesFirst) {
  HostMesh mesh = make_box({3, 1, 0}, {3, 1, 0});
  mesh.points[7].x += 1;
  const std::vector<Assessment> worst = worst_cells(mesh, 2);
  ASSERT_EQ(worst.size(), 2U);
  EXPECT_EQ(worst[0].cell.index, 2);
  EXPECT_NEAR(worst[0].quality, std::sin(pi / 4), 1e-14);
  EXPECT_NEAR(worst[1].quality, 1, 1e-14);
}

TEST(Box, HasSoundCellsAndEachWallWhereItsNameSays) {
  const Vec3 size{0.3, 0.2, 0.7};
  for (const Index layers : {0, 4}) {
    const HostMesh mesh = make_box(size, {3, 2, layers});
    EXPECT_EQ(mesh.node_count(), 4 * 3 * (layers + 1));
    EXPECT_EQ(mesh.cell_count(), 3 * 2 * std::max(layers, 1));
    EXPECT_NEAR(worst_cells(mesh, 1)[0].quality, 1, 1e-14);
    EXPECT_EQ(count_of(nodes_of(mesh, find_group(mesh, {"box"}))), mesh.node_count());
    for (int wall = 0; wall < 2 * mesh.dimension(); ++wall) {
      const int axis = wall / 2;
      std::vector<Index> expected;
      for (Index node = 0; node < mesh.node_count(); ++node)
        if (mesh.points[node][axis] == (wall % 2) * size[axis]) expected.push_back(node);
      const std::string name = "xyz"[axis] + std::string(wall % 2 == 0 ? "min" : "max");
      EXPECT_EQ(nodes_of(mesh, find_group(mesh, {name})), expected) << name;
    }
  }
}

TEST(Sides, OfABoxAreEachVisitedOnceAndItsWallsAreNotAddedAgain) {
  HostMesh mesh = make_box({1, 1, 1}, {2, 3, 4});
  std::vector<CellSide> outer;
  int inner = 0;
  for_each_side(mesh, [&](const std::vector<CellSide>& cells) {
    if (cells.size() == 1) outer.push_back(cells[0]);
    if (cells.size() == 2) ++inner;
  });
  EXPECT_EQ(inner, 1 * 3 * 4 + 2 * 2 * 4 + 2 * 3 * 3);
  EXPECT_EQ(describe_members(add_sides(mesh, outer)), "52 quadrilaterals");
  EXPECT_EQ(mesh.blocks[Shape::quadrilateral].size(), 2 * (2 * 3 + 3 * 4 + 4 * 2));
}

TEST(PointTree, FindsExactlyThePointsInABox) {
  const HostMesh grid = make_box({10, 10, 10}, {10, 10, 10});
  std::vector<Index> found;
  PointTree(grid.points).find({{1.5, 2.5, -1}, {4.5, 4.5, 0.5}}, found);
  EXPECT_THAT(found, testing::UnorderedElementsAre(35, 36, 37, 46, 47, 48));
  PointTree({}).find({{0, 0, 0}, {1, 1, 1}}, found);
  EXPECT_TRUE(found.empty());
}

TEST(Description, GivesKindCountsAndExtent) {
  EXPECT_EQ(describe_size(make_box({1.2, 0.8, 0}, {50, 40, 0})),
            "shell of 2,000 quadrilaterals and 2,091 nodes, 1.2 m x 800 mm");
  EXPECT_EQ(describe_size(make_box({1, 2, 3}, {1, 1, 1})), "solid of 1 hexahedron and 8 nodes, 1 m x 2 m x 3 m");
}

HostMesh with_groups(const std::vector<std::vector<std::string>>& names) {
  HostMesh mesh = regular(Shape::triangle);
  for (const std::vector<std::string>& own : names)
    mesh.groups.emplace_back(Group{own, {}}).members[Shape::triangle] = {0};
  return mesh;
}

TEST(FindGroup, TakesTheExactNameBeforeOneInAnotherCase) {
  const HostMesh mesh = with_groups({{"Skin"}, {"skin"}, {"Rib", "7"}});
  EXPECT_EQ(&find_group(mesh, {"skin"}), &mesh.groups[1]);
  EXPECT_EQ(&find_group(mesh, {"RIB"}), &mesh.groups[2]);
  EXPECT_EQ(&find_group(mesh, {"7"}), &mesh.groups[2]);
  EXPECT_TRUE(is_refused([&] { find_group(mesh, {"SKIN"}); }, {"Skin or skin"}));
}

TEST(FindGroup, ListsEveryNameAndSuggestsTheNearest) {
  const HostMesh mesh = with_groups({{"inlet", "set_1"}, {"patch2", "set_4"}});
  EXPECT_TRUE(is_refused(
      [&] {
        find_group(mesh, {"inlett", {"deck.yaml", 9}});
      },
      {"deck.yaml:9", "'inlett'", "Did you mean 'inlet'", "inlet (set_1) and patch2 (set_4)"}));
}

TEST(FindGroup, RefusesASharedNumberAndAnEmptyGroup) {
  HostMesh mesh = with_groups({{"inlet", "1"}, {"surface_1", "1"}});
  EXPECT_TRUE(is_refused([&] { find_group(mesh, {"1"}); }, {"inlet or surface_1"}));
  mesh.groups[0].members = {};
  EXPECT_TRUE(is_refused([&] { find_group(mesh, {"inlet"}); }, {"holds nothing"}));
}

}  // namespace
}  // namespace sprue::test
