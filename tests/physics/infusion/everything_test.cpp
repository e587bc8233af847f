// All the features in one deck, on a curved shell.

#include <iostream>

#include "tests/physics/infusion/run.hpp"
#include "tests/physics/restarts.hpp"

namespace sprue::test {
namespace {

// A trough that rises with y, with a tight pad that the resin runs round.
HostMesh trough() {
  HostMesh mesh = box_of(Shape::triangle, {1, 0.6}, {30, 18});
  add_cell_group(mesh, "pad", [](const Vec3& p) { return std::abs(p.x - 0.5) < 0.134 && std::abs(p.y - 0.2) < 0.1; });
  return mapped(shaken(mesh, 0.002), [](const Vec3& p) { return Vec3{p.x, std::sin(p.y), 1 - std::cos(p.y)}; });
}

std::vector<std::string> everything(std::vector<std::string> more) {
  more.insert(
      more.begin(),
      {"gravity=[0, 0, -9.81]", "resin={density: 1100, viscosity: {table: [[0, 0.1], [1 h, 0.3]]}, gel_time: 2 h}",
       "materials.glass={permeability: [8e-11, 4e-11, 5e-12], fibre_fraction: 0.5}",
       "materials.net={permeability: 2e-9, porosity: 0.8}",
       "preforms.default={layup: [{material: glass, thickness: 3 mm, angle: 30 deg}, {material: net, thickness: 1 "
       "mm}]}",
       "preforms.pad={permeability: [1e-11, 5e-12, 5e-12], porosity: 0.4, thickness: 6 mm, direction: {along: ymin}}",
       "channels={ymin: {diameter: 8 mm}, xmax: {gap: 1 mm}, spur: {diameter: 5 mm, path: [[0.1, 0, 0], [0.15, 0.2, "
       "0.02]]}}",
       "gates={bucket: {at: [0, 0, 0], radius: 2 cm, pressure: {table: [[0, 5e4], [20, 1e5]]}, height: -0.3, "
       "hose: {length: 2, diameter: 8 mm}}}",
       "gates.pump={at: [1, 0, 0], radius: 2 cm, flow_rate: 3e-6, max_pressure: 1.05e5, open: {when_wet: s, delay: 5}, "
       "close: {volume: 0.2 L}}",
       "vents={ymax: {pressure: 2e4}, side: {at: [0, 0.39, 0.08], radius: 2 cm, pressure: 2.5e4, close: {when_wet: "
       "side}}}",
       "vents.breather={at: [1, 0.39, 0.08], radius: 2 cm, pressure: 2e4, membrane: true}",
       "sensors.s=[0.5, 0.05, 0]"});
  return more;
}

constexpr const char* bag =
    "materials.glass.compaction={fibre_fraction: {table: [[0, 0.42], [2e4, 0.47], [1e5, 0.5]]}}";

class Everything : public testing::TestWithParam<std::vector<std::string>> {};

TEST_P(Everything, ConservesResinAndDoesNotDependOnTheRanks) {
  const Fill run = fill(trough(), everything(GetParam()));
  ASSERT_TRUE(run.results.converged);
  EXPECT_GT(run["dry_spots.0.volume"], 0);
  EXPECT_TRUE(is_close(run["gates.pump.volume"], 0.2e-3, 1e-5));
  EXPECT_GT(run["vented_volume"], 0);
  EXPECT_LT(run["conservation.resin"], 1e-8);
  std::cout << "Resin is conserved to " << run["conservation.resin"] << ".\n";
  if (world().size() == 1) return;
  const Fill alone = fill(trough(), everything(GetParam()), {0, self()});
  for (const char* key : {"filled_fraction", "sensors.s.arrival_time", "dry_spots.0.volume", "dry_spots.0.trapped_at"})
    EXPECT_TRUE(is_close(run[key], alone[key], 5e-3)) << key;
}

TEST(Restart, WithEverything) {
  const std::vector<std::string> deck = everything({bag, "resin.clock=injection"});
  expect_restarts([&](const Options& options) { return fill(trough(), deck, options); },
                  {"filled_fraction", "sensors.s.arrival_time", "dry_spots.0.volume", "dry_spots.0.trapped_at"}, 5e-3);
}

// A shell in layers cannot lie under a bag.
INSTANTIATE_TEST_SUITE_P(With, Everything,
                         testing::Values(std::vector<std::string>{}, std::vector<std::string>{bag},
                                         std::vector<std::string>{bag, "resin.clock=injection"},
                                         std::vector<std::string>{"preforms.default.layers=2",
                                                                  "resin.clock=injection"}));

}  // namespace
}  // namespace sprue::test
