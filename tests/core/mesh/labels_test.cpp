#include "core/mesh/labels.hpp"

#include "core/mesh/box.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/support.hpp"

namespace sprue::test {
namespace {

using testing::ElementsAre;

// Of a row of four squares. The groups "low" and "middle" share the second.
std::vector<Index> labels_in_row(const std::vector<GroupName>& names) {
  HostMesh mesh = make_box({4, 1}, {4, 1, 0});
  add_cell_group(mesh, "low", [](const Vec3& p) { return p.x < 2; });
  add_cell_group(mesh, "middle", [](const Vec3& p) { return p.x > 1 && p.x < 3; });
  add_cell_group(mesh, "elsewhere", [](const Vec3&) { return false; });
  const PerCell<Index> labels = label_cells(mesh, 2, names);
  std::vector<Index> all;
  for_each_cell(mesh, [&](Element cell) { all.push_back(labels[cell]); });
  return all;
}

TEST(CellLabels, TheFirstGroupCountsAndDefaultTakesTheRestWhereverItStands) {
  EXPECT_THAT(labels_in_row({{"low"}, {"middle"}}), ElementsAre(0, 0, 1, none));
  EXPECT_THAT(labels_in_row({{"default"}, {"middle"}, {"low"}}), ElementsAre(2, 1, 1, 0));
}

TEST(CellLabels, AGroupMayBeEmptyAsOnOneRankButNotUnknown) {
  EXPECT_THAT(labels_in_row({{"elsewhere"}, {"xmin"}, {"low"}}), ElementsAre(2, 2, none, none));
  EXPECT_TRUE(is_refused([] { labels_in_row({{"lwo", {"a.yaml", 4}}}); }, {"a.yaml:4", "lwo", "low"}));
}

TEST(SideLabels, ASideHasTheLabelOfItsWallAndFacesOutOfIt) {
  for (const Shape shape : cell_shapes) {
    const HostMesh mesh = box_of(shape, {1, 1, 1}, {2, 2, 2});
    const SideLabels labels(mesh, mesh.dimension(), {{"default"}, {"xmax"}, {"ymin"}});
    for_each_side(mesh, [&](const std::vector<CellSide>& cells) {
      const Vec3 centre = centre_of(mesh, cells.front());
      const Index wall = centre.x > 0.999 ? 1 : centre.y < 0.001 ? 2 : none;
      for (const CellSide side : cells) EXPECT_EQ(labels(side), wall);
      if (wall == none) return;
      const Vec3 outward = wall == 1 ? Vec3{1, 0, 0} : Vec3{0, -1, 0};
      EXPECT_LT(norm(outward_normal_of(mesh, cells.front()) - outward), 1e-12);
    });
  }
}

TEST(SideLabels, TheFirstGroupCountsBetweenElementsAndSetsOfNodes) {
  HostMesh mesh = make_box({1, 1}, {1, 1, 0});
  add_node_group(mesh, "nodes", [](const Vec3& p) { return p.x < 0.5; });
  CellSide left;
  for_each_side(mesh, [&](const std::vector<CellSide>& cells) {
    if (centre_of(mesh, cells.front()).x == 0) left = cells.front();
  });
  EXPECT_EQ(SideLabels(mesh, 2, {{"xmin"}, {"nodes"}})(left), 0);
  const SideLabels nodes_first(mesh, 2, {{"ymin"}, {"nodes"}, {"xmin"}});
  EXPECT_EQ(nodes_first(left), 1);
  EXPECT_EQ(nodes_first.by_element(left), 2);
  EXPECT_EQ(SideLabels::of_group(mesh, 2, mesh.groups.back())(left), 0);
  EXPECT_EQ(SideLabels::of_group(mesh, 2, find_group(mesh, {"xmax"}))(left), none);
}

}  // namespace
}  // namespace sprue::test
