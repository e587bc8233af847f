// Taylor and Green's vortex in the unit cube, held steady by a body force at a Reynolds number of 10. The walls move
// along themselves, and nothing sets the level of the pressure.

#include <iostream>

#include <fmt/format.h>

#include "physics/flow/model.hpp"
#include "tests/physics/run.hpp"

namespace sprue::test {
namespace {

constexpr double viscosity = 0.1;
constexpr double amplitudes[3] = {1, 1, -2};

// Component i has a sine along axis i and cosines along the others. `along` is the axis of a derivative, or -1.
std::string velocity(int i, int along = -1) {
  std::string formula = fmt::format("({})", amplitudes[i] * (along < 0 ? 1 : along == i ? pi : -pi));
  for (int axis = 0; axis < 3; ++axis)
    formula += fmt::format("*{}(pi*{})", (axis == i) != (axis == along) ? "sin" : "cos", "xyz"[axis]);
  return formula;
}

double pressure(const Vec3& p) { return std::cos(pi * p.x) * std::cos(pi * p.y) + p.z - 0.5; }

std::string force(int i) {
  const char* pressure_gradient[] = {"-pi*sin(pi*x)*cos(pi*y)", "-pi*cos(pi*x)*sin(pi*y)", "1"};
  std::string formula = fmt::format("{} + {}*{}", pressure_gradient[i], 3 * pi * pi * viscosity, velocity(i));
  for (int j = 0; j < 3; ++j) formula += fmt::format(" + {}*{}", velocity(j), velocity(i, j));
  return formula;
}

struct Errors {
  double velocity;
  double pressure;
};

Errors errors_on(const HostMesh& mesh) {
  const std::string deck = fmt::format(R"(
fluid: {{density: 1, viscosity: {}}}
body_force: ["{}", "{}", "{}"]
boundaries: {{default: {{type: wall, velocity: ["{}", "{}", "{}"]}}}}
)",
                                       viscosity, force(0), force(1), force(2), velocity(0), velocity(1), velocity(2));
  const Solved run = solve(flow::physics(), deck, mesh);
  EXPECT_TRUE(run.results.converged);
  Vec3 errors;
  for (int i = 0; i < 3; ++i) errors[i] = run.error("velocity", Expression::parse(velocity(i), {}), i);
  return {norm(errors), run.error("pressure", pressure)};
}

Errors orders_on(const std::function<HostMesh(Index)>& mesh, Index cells) {
  const Errors coarse = errors_on(mesh(cells));
  const Errors fine = errors_on(mesh(2 * cells));
  const Errors orders{order(coarse.velocity, fine.velocity), order(coarse.pressure, fine.pressure)};
  if (world().is_root())
    std::cout << fmt::format("Velocity: error {:.2e}, order {:.2f}. Pressure: error {:.2e}, order {:.2f}.\n",
                             fine.velocity, orders.velocity, fine.pressure, orders.pressure);
  return orders;
}

TEST(Manufactured, SecondOrderOnHexahedra) {
  const Errors orders = orders_on([](Index n) { return box_of(Shape::hexahedron, {1, 1, 1}, {n, n, n}); }, 10);
  EXPECT_GT(orders.velocity, 1.9);
  EXPECT_GT(orders.pressure, 1.8);
}

TEST(Manufactured, SecondOrderOnBentHexahedra) {
  const Errors orders = orders_on([](Index n) { return bent_cube(Shape::hexahedron, n); }, 10);
  EXPECT_GT(orders.velocity, 1.9);
  EXPECT_GT(orders.pressure, 1.8);
}

TEST(Manufactured, VelocityIsOfSecondOrderOnIrregularTetrahedra) {
  const auto mesh = [](Index n) { return shaken(box_of(Shape::tetrahedron, {1, 1, 1}, {n, n, n}), 0.15 / n); };
  const Errors orders = orders_on(mesh, 7);
  EXPECT_GT(orders.velocity, 1.8);
  EXPECT_GT(orders.pressure, 1.0);
}

}  // namespace
}  // namespace sprue::test
