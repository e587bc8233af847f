#include "tests/physics/laminate/assembled.hpp"

namespace sprue::test {
namespace {

const std::string fractions = "fibre_fraction: {table: [[0, 0.4], [0.2 bar, 0.5], [1.2 bar, 0.6]]}";
const std::string soft = "preforms.default.compaction={" + fractions + "}";
const std::string bag = "bag.pressure=1 bar";
// With 0.1 bar of air in it, the dry fabric carries 0.9 bar.
constexpr double dry = 0.57;

double kozeny(double fraction) { return std::pow(1 - fraction, 3) / (fraction * fraction); }

Assembled at_pressure(double resin, const Changes& changes, const HostMesh& mesh = irregular_square(6)) {
  return assemble(mesh, changes, {0, 1e4, resin});
}

double total_of(const Assembled& part, double NodeUnderBag::*member) {
  std::vector<double> values;
  values.reserve(part.under_bag.size());
  for (const NodeUnderBag& node : part.under_bag) values.push_back(node.*member);
  return part.total(values);
}

TEST(Bag, TheDryFabricKeepsItsFibresAndFollowsKozenyAndCarman) {
  const double fibres = plain_thickness * (1 - plain_porosity);
  const Assembled part = at_pressure(0, {soft, bag});
  EXPECT_TRUE(is_close(part.volume(), fibres / dry - fibres, 1e-12));
  EXPECT_TRUE(is_close(part.dissipation(rising_at(0)), fibres / dry * plain_k * kozeny(dry) / kozeny(0.5), 1e-11));
}

TEST(Bag, ResinLiftsItAsTheTableSays) {
  struct State {
    double resin;
    double fraction;
    double slope;
  };
  const double fibres = plain_thickness * (1 - plain_porosity);
  for (const auto& [resin, fraction, slope] : {State{-5e3, dry, 1e-6}, State{0, dry, 1e-6}, State{4e4, 0.53, 1e-6},
                                               State{8e4, 0.45, 5e-6}, State{2e5, 0.4, 0}}) {
    const Assembled part = at_pressure(resin, {soft, bag});
    EXPECT_NEAR(total_of(part, &NodeUnderBag::volume), fibres / fraction - fibres / dry, 1e-15);
    EXPECT_NEAR(total_of(part, &NodeUnderBag::compliance), fibres * slope / (fraction * fraction), 1e-20);
    for (const NodeUnderBag& node : part.under_bag) {
      EXPECT_TRUE(is_close(node.thickness, fibres / fraction, 1e-12));
      EXPECT_TRUE(is_close(node.conductance, kozeny(fraction) / kozeny(dry) * dry / fraction, 1e-12));
    }
  }
}

TEST(Bag, ALayupSumsItsSoftAndRigidPlies) {
  const Assembled part = at_pressure(
      7e4, {bag, "materials.glass.compaction={" + fractions + ", permeability: {table: [[0.4, 1e-9], [0.6, 1e-11]]}}",
            "preforms.default={layup: [{material: glass, thickness: 3 mm}, {material: net, thickness: 0.1 mm}, "
            "{material: glass, thickness: 1 mm}]}"});
  const double fibres = 0.004 * (1 - glass_porosity);
  const auto glass = [&](double fraction) { return fibres / fraction * 1e-9 * std::pow(10, -10 * (fraction - 0.4)); };
  const double net = 1e-4 * net_k;
  EXPECT_TRUE(is_close(part.dissipation(rising_at(90)), glass(dry) / 4 + net, 1e-11));
  for (const NodeUnderBag& node : part.under_bag) {
    EXPECT_TRUE(is_close(node.thickness, fibres / 0.5 + 1e-4, 1e-12));
    EXPECT_TRUE(is_close(node.conductance, (1.25 * glass(0.5) + 2 * net) / (1.25 * glass(dry) + 2 * net), 1e-12));
  }
}

TEST(Bag, APreformWithoutCompactionIsRigid) {
  HostMesh mesh = box_of(Shape::quadrilateral, {1, 1}, {4, 4});
  add_cell_group(mesh, "left", [](const Vec3& p) { return p.x < 0.25; });
  const Assembled part =
      at_pressure(7e4, {soft, bag, "preforms.left={layup: [{material: net, thickness: 1 mm}]}"}, mesh);
  EXPECT_TRUE(is_close(total_of(part, &NodeUnderBag::volume), 0.75 * 0.002 * (1 / 0.5 - 1 / dry), 1e-12));
  EXPECT_TRUE(assemble(mesh, {bag}).under_bag.empty());
}

TEST(Bag, WhatCannotBeIsRefused) {
  const HostMesh mesh = irregular_square(4);
  const std::string rows = "preforms.default.compaction.fibre_fraction.table=";
  EXPECT_TRUE(refuses(mesh, {rows + "[[1 bar, 0.6], [0, 0.4]]"}, {"table.1.0", "runs backwards"}));
  EXPECT_TRUE(refuses(mesh, {rows + "[[0, 0.6], [1 bar, 0.4]]"}, {"table.1.1", "falls", "not the porosity"}));
  EXPECT_TRUE(refuses(mesh, {rows + "[[0, 40], [1 bar, 60]]"}, {"table.0.1", "55 %"}));
  EXPECT_TRUE(refuses(mesh, {soft, "preforms.default.compaction.permeability.table=[[0.4, 1e-11], [0.6, 1e-10]]"},
                      {"permeability rises"}));
  EXPECT_TRUE(refuses(mesh, {soft, "preforms.default.porosity=1"}, {"no fibres"}));
  EXPECT_TRUE(refuses(mesh, {soft, "preforms.default.layers=2"}, {"compaction", "layers"}));
  EXPECT_TRUE(refuses(box_of(Shape::hexahedron, {1, 1, 1}, {2, 2, 2}), {soft, bag}, {"bag", "solid"}));
  EXPECT_TRUE(is_refused([] { at_pressure(0, {soft, "bag.pressure=0.1 bar"}); }, {"bag.pressure", "not above"}));
}

}  // namespace
}  // namespace sprue::test
