#include "tests/physics/infusion/run.hpp"

#include <fmt/format.h>

#include "physics/infusion/model.hpp"

namespace sprue::test {
namespace {

std::string base_deck(int dimension) {
  return fmt::format(
      "resin: {{viscosity: {}}}\npreforms:\n  default: {{permeability: {}, porosity: {}{}}}\ngates:\n  xmin: "
      "{{pressure: {}}}\n",
      viscosity, permeability, porosity, dimension == 2 ? fmt::format(", thickness: {}", thickness) : "",
      gate_pressure);
}

HostMesh with_crossings(HostMesh mesh) {
  add_node_group(mesh, "middle", [](const Vec3& p) { return std::abs(p.x - 0.5) < 1e-9; });
  add_node_group(mesh, "late", [](const Vec3& p) { return std::abs(p.x - 0.8) < 1e-9; });
  return mesh;
}

}  // namespace

double Fill::imbalance() const {
  return std::abs(((*this)["injected_volume"] - (*this)["vented_volume"]) / (*this)["pore_volume"] -
                  (*this)["filled_fraction"]);
}

Fill fill(const HostMesh& mesh, const std::vector<std::string>& changes, const Options& options) {
  return {solve(infusion::physics(), base_deck(mesh.dimension()), mesh, changes, options)};
}

HostMesh fine_strip() { return with_crossings(box_of(Shape::quadrilateral, {1, 0.1}, {200, 2})); }

HostMesh strip() {
  const HostMesh mesh = with_crossings(box_of(Shape::triangle, {1, 0.1}, {50, 5}));
  // The lines across it at every tenth of a metre stay straight.
  return mapped(mesh, [](const Vec3& p) {
    return Vec3{p.x + 0.002 * std::sin(10 * pi * p.x) * std::sin(37 * p.y + 1), p.y, 0};
  });
}

}  // namespace sprue::test
