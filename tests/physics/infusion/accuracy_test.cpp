// Fills against closed forms, and the rate at which they approach them.

#include <fmt/format.h>

#include "core/mesh/description.hpp"
#include "tests/physics/infusion/run.hpp"

namespace sprue::test {
namespace {

class Infusion : public testing::TestWithParam<Shape> {};
INSTANTIATE_TEST_SUITE_P(EachShape, Infusion, testing::ValuesIn(cell_shapes),
                         [](const auto& shape) { return name_of(shape.param); });

TEST_P(Infusion, AChannelOfDistortedCellsFillsInTimeAndThenFlowsSteadily) {
  const HostMesh mesh = shaken(box_of(GetParam(), {1, 0.1, 0.1}, {30, 3, 3}), 0.002);
  const Fill run = fill(mesh, {"sensors.s=[0.61, 0.04, 0]", "vents.xmax={}", "cavity_pressure=0"});
  const double section = 0.1 * (dimension_of(GetParam()) == 2 ? thickness : 0.1);
  EXPECT_TRUE(is_close(run["pore_volume"], porosity * section, 1e-12));
  EXPECT_TRUE(is_close(run["fill_time"], channel_time(1), 0.005));
  EXPECT_TRUE(is_close(run["sensors.s.arrival_time"], channel_time(0.61), 0.03));
  // The steady pressure is linear, which every element holds exactly.
  EXPECT_TRUE(is_close(run["sensors.s.pressure"], 0.39 * gate_pressure, 1e-7));
  EXPECT_TRUE(is_close(run["gates.xmin.flow_rate"], permeability * section * gate_pressure / viscosity, 1e-7));
  EXPECT_LT(run.imbalance(), 1e-10);
}

// Linear elements and lumped volumes make the fill time a trapezoidal sum, whose error is of second order.
TEST_P(Infusion, TheErrorOfARadialFillTimeFallsAtSecondOrder) {
  // A sector between the radii a and b: t = phi mu / (K dp) (b^2 / 2 ln(b / a) - (b^2 - a^2) / 4).
  const double a = 0.1;
  const double b = 0.3;
  const double exact =
      porosity * viscosity / (permeability * gate_pressure) * (b * b / 2 * std::log(b / a) - (b * b - a * a) / 4);
  const auto error = [&](Index n) {
    const HostMesh sector = mapped(box_of(GetParam(), {b - a, 0.25, 0.1 / n}, {4 * n, n, 2}), [&](const Vec3& p) {
      return Vec3{(a + p.x) * std::cos(p.y), (a + p.x) * std::sin(p.y), p.z};
    });
    return std::abs(fill(sector)["fill_time"] / exact - 1);
  };
  const double coarse = error(4);
  const double fine = error(8);
  // Diagonals make the walls' nodes unequal, which adds a second error of that order and of the other sign.
  const bool has_diagonals =
      GetParam() == Shape::triangle || GetParam() == Shape::prism || GetParam() == Shape::tetrahedron;
  EXPECT_GT(std::log2(coarse / fine), 1.95) << coarse << " to " << fine;
  EXPECT_LT(std::log2(coarse / fine), has_diagonals ? 3 : 2.05) << coarse << " to " << fine;
}

TEST(Infusion, TheErrorOfArrivalsOnIrregularCellsFallsAtFirstOrder) {
  // The front is known only to within a cell.
  std::vector<std::string> sensors(12);
  for (int k = 0; k < 12; ++k) sensors[k] = fmt::format("sensors.s{}=[{}, {}]", k, 0.31 + 0.053 * k, 0.011 + 0.015 * k);
  const auto error = [&](Index n) {
    const Fill run = fill(shaken(box_of(Shape::triangle, {1, 0.2}, {5 * n, n}), 0.04 / n), sensors);
    double squares = 0;
    for (int k = 0; k < 12; ++k)
      squares +=
          std::pow(run["sensors.s" + std::to_string(k) + ".arrival_time"] / channel_time(0.31 + 0.053 * k) - 1, 2);
    return std::sqrt(squares / 12);
  };
  const double coarse = error(4);
  const double fine = error(16);
  EXPECT_NEAR(std::log2(coarse / fine) / 2, 1, 0.35) << coarse << " to " << fine;
}

TEST(Infusion, ATaperGivenByAFormulaFillsAsTheoryHasIt) {
  // With H = H0 exp(x), t = phi mu / (K dp) times the integral of exp(x) (1 - exp(-x)), which is e - 2.
  const HostMesh mesh = box_of(Shape::quadrilateral, {1, 0.1}, {20, 2});
  const double exact = 2 * channel_time(1) * (std::exp(1) - 2);
  const auto error = [&](int refinements) {
    return fill(mesh, {"preforms.default.thickness=0.004*exp(x)"}, {refinements})["fill_time"] / exact - 1;
  };
  EXPECT_LT(std::abs(error(0)), 1e-3);
  EXPECT_NEAR(error(0) / error(1), 4, 0.1);
}

TEST(Infusion, TheArrivalFieldFollowsTheFrontAndEndsWhereTheResinDoes) {
  const Fill run = fill(strip(), {"time.step=1 h"}, {1});
  double worst = 0;
  for (std::size_t node = 0; node < run.points.size(); ++node)
    worst = std::max(worst, std::abs(run.field("arrival_time")[node] - channel_time(run.points[node].x)));
  EXPECT_LT(worst, 0.012 * channel_time(1));
  EXPECT_EQ(std::get<Vec3>(run.results.at("last_filled")).x, 1);
}

TEST(Infusion, TheFieldHoldsWhereEachStepEndsJustAsANodeFills) {
  // A step fills a twentieth of the part, which here is one column of nodes. The last column is half full early.
  const Fill run = fill(box_of(Shape::quadrilateral, {1, 0.1}, {20, 4}));
  for (std::size_t node = 0; node < run.points.size(); ++node) {
    if (run.points[node].x > 0.99) continue;
    EXPECT_NEAR(run.field("arrival_time")[node], channel_time(run.points[node].x), 0.005 * channel_time(1));
  }
}

TEST(Infusion, TheLastPlaceToFillIsTheFarCorner) {
  const HostMesh plate = box_of(Shape::triangle, {0.5, 0.3}, {25, 15});
  for (const char* drive : {"pressure: 2 bar", "flow_rate: 1 cm^3/s"}) {
    const Fill run = fill(plate, {std::string("gates={spot: {at: [0.1, 0.2], radius: 1 cm, ") + drive + "}}"});
    EXPECT_LT(norm(std::get<Vec3>(run.results.at("last_filled")) - Vec3{0.5, 0, 0}), 0.03) << drive;
  }
}

TEST(Infusion, AShortShotLeavesTheRestDryAndWithoutAnArrivalTime) {
  const Fill run = fill(strip(), {"time.end=" + std::to_string(channel_time(0.6))});
  EXPECT_EQ(run.stopped_by(), "end");
  EXPECT_TRUE(run.results.is_null("fill_time"));
  EXPECT_TRUE(is_close(run["filled_fraction"], 0.6, 1e-3));
  for (std::size_t node = 0; node < run.points.size(); ++node) {
    if (std::abs(run.points[node].x - 0.6) < 0.03) continue;
    EXPECT_EQ(run.field("fill")[node], run.points[node].x < 0.6 ? 1 : 0);
    EXPECT_EQ(std::isnan(run.field("arrival_time")[node]), run.points[node].x > 0.6);
  }
}

TEST(Infusion, FlippedEdgesKeepAVeryAnisotropicFrontElliptical) {
  // Half axes in the ratio 10, turned by 30 degrees. A point at u, v is reached at t = pi phi H (u^2 / 10 + 10 v^2) /
  // Q.
  const HostMesh plate = shaken(box_of(Shape::triangle, {0.8, 0.5}, {96, 60}), 0.002);
  const Fill run =
      fill(plate, {"preforms.default.permeability=[1e-9, 1e-11]", "preforms.default.direction=[0.866025, 0.5]",
                   "gates={spot: {at: [0.4, 0.25], radius: 5 mm, flow_rate: 1e-6}}", "time.end=90",
                   "sensors={along: [0.659808, 0.4], across: [0.385, 0.275981]}"});
  const double exact = pi * porosity * thickness * 0.009 / 1e-6;
  EXPECT_TRUE(is_close(run["sensors.along.arrival_time"], exact, 0.1));
  EXPECT_TRUE(is_close(run["sensors.across.arrival_time"], exact, 0.1));
  EXPECT_TRUE(is_close(run["pore_volume"], 0.4 * porosity * thickness, 1e-12));
  EXPECT_THAT(run.warnings, testing::Each(testing::HasSubstr("too coarse for the gate")));
}

TEST(Infusion, AFabricThatTetrahedraCannotFollowIsWarnedOf) {
  const Fill run = fill(shaken(box_of(Shape::tetrahedron, {1, 1, 1}, {7, 7, 7}), 0.03),
                        {"preforms.default.permeability=[1e-10, 1e-8, 1e-8]"});
  EXPECT_THAT(run.warnings, testing::Contains(testing::HasSubstr("negative")));
  EXPECT_LT(run.imbalance(), 1e-10);
}

TEST(Infusion, ThinCellsNeedNoNegativeResin) {
  for (const Shape shape : {Shape::hexahedron, Shape::prism}) {
    const Fill run = fill(box_of(shape, {0.2, 0.1, 0.002}, {10, 5, 4}),
                          {"gates={spot: {at: [0, 0, 0.002], radius: 0.1 mm, pressure: 1 bar}}"});
    EXPECT_EQ(run.stopped_by(), "full");
    EXPECT_THAT(run.warnings, testing::Each(testing::HasSubstr("too coarse for the gate")));
  }
}

TEST(Infusion, AStripTenThousandTimesTighterAddsItsResistanceAtAnyPressure) {
  HostMesh mesh = strip();
  add_cell_group(mesh, "tight", [](const Vec3& p) { return p.x > 0.4 && p.x < 0.5; });
  for (const double pressure : {1.0, 1e7}) {
    const Fill run =
        fill(mesh, {"preforms.tight={permeability: 2e-14, porosity: 0.5, thickness: 4 mm}",
                    "gates.xmin.pressure=" + std::to_string(pressure), "vents.xmax={}", "cavity_pressure=0"});
    const double lengths =
        0.4 * 0.4 / 2 + (0.4 * 0.1 + 1e4 * 0.1 * 0.1 / 2) + ((0.4 + 1e4 * 0.1) * 0.5 + 0.5 * 0.5 / 2);
    EXPECT_TRUE(is_close(run["fill_time"], 2 * channel_time(1, pressure) * lengths, 2e-3));
    EXPECT_TRUE(is_close(run["gates.xmin.flow_rate"],
                         permeability * 0.1 * thickness * pressure / viscosity / (0.9 + 1e3), 1e-6));
    EXPECT_LT(run.imbalance(), 1e-9);
  }
}

TEST(Infusion, ResinIsConservedEvenByALooseSolver) {
  const Fill run = fill(strip(), {"solver.linear.tolerance=1e-3", "gates.late={flow_rate: 1e-7}", "time.end=200"});
  EXPECT_LT(run.imbalance(), 1e-12);
}

}  // namespace
}  // namespace sprue::test
