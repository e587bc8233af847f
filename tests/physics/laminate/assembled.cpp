#include "tests/physics/laminate/assembled.hpp"

#include <numeric>

#include <fmt/format.h>

#include "core/partition/distribute.hpp"
#include "core/partition/refine.hpp"
#include "io/deck/deck.hpp"
#include "physics/infusion/model.hpp"
#include "physics/laminate/darcy.hpp"
#include "physics/laminate/prepare.hpp"

namespace sprue::test {
namespace {

std::string part_deck() {
  return fmt::format(
      "materials:\n  glass: {{permeability: [{}], porosity: {}}}\n  net: {{permeability: {}, fibre_fraction: {}}}\n"
      "preforms:\n  default: {{permeability: {}, porosity: {}, thickness: {}}}\n",
      fmt::join(glass_k, ", "), glass_porosity, net_k, 1 - net_porosity, plain_k, plain_porosity, plain_thickness);
}

std::vector<NodeUnderBag> under_bag(const laminate::Compaction& compaction, Index count, double pressure) {
  const Out<NodeUnderBag> nodes("sprue::test::under_bag", count);
  Kokkos::parallel_for(
      "sprue::test::swell", Range(0, count), KOKKOS_LAMBDA(Index node) {
        const laminate::Swelling swelling = compaction(node, pressure);
        nodes(node) = {swelling.volume, swelling.compliance, swelling.conductance, swelling.thickness};
      });
  return to_host(nodes);
}

}  // namespace

double Assembled::total(const std::vector<double>& at_nodes) const {
  return world().sum(std::accumulate(at_nodes.begin(), at_nodes.begin() + owned, 0.0));
}

double Assembled::quadratic_form(const std::vector<double>& entries, const Field& pressure) const {
  double sum = 0;
  for (Index row = 0; row < owned; ++row)
    for (Offset k = starts[row]; k < starts[row + 1]; ++k)
      sum += pressure(points[row]) * entries[k] * pressure(points[columns[k]]);
  return world().sum(sum);
}

double Assembled::worst_coupling() const {
  double worst = -1;
  for (Index row = 0; row < owned; ++row) {
    double diagonal = 0;
    double largest = -1;
    for (Offset k = starts[row]; k < starts[row + 1]; ++k)
      if (columns[k] == row)
        diagonal = values[k];
      else if (std::min({points[row].x, points[row].y, 1 - points[row].x, 1 - points[row].y}) > 1e-9)
        largest = std::max(largest, values[k]);
    worst = std::max(worst, largest / diagonal);
  }
  return world().max(worst);
}

Assembled assemble(const HostMesh& mesh, const Changes& changes, const Assembling& how) {
  Section section = io::parse_deck(part_deck(), how.deck_file);
  for (const std::string& change : changes) io::apply_override(section, change);
  const Key key = key::table("deck", "", laminate::structure_keys());
  Log log;
  const laminate::Structure structure = laminate::read_structure(Entry::checked(section, key), how.air_pressure, log);
  HostMesh whole = mesh;
  world().on_root([&] { laminate::prepare(structure, whole, log); });
  Part part = distribute(std::move(whole), {}, world());
  for (int level = 0; level < how.refinements; ++level) part = refine(part, world());
  const Domain domain(part, world());
  const laminate::Darcy darcy = laminate::assemble_darcy(structure, domain, 1);

  const Part& own = darcy.layers ? darcy.layers->part : part;
  const linalg::Csr& rows = darcy.conductance.rows().local;
  return {own.owned_nodes,
          own.mesh.points,
          to_host(rows.starts),
          to_host(rows.columns),
          to_host(rows.values),
          to_host(darcy.of_channels),
          to_host(darcy.pore_volume),
          to_host(darcy.footprint),
          darcy.compaction ? under_bag(*darcy.compaction, own.mesh.node_count(), how.resin_pressure)
                           : std::vector<NodeUnderBag>()};
}

Solved fill_part(const HostMesh& mesh, const Changes& changes, int refinements) {
  const std::string rest =
      fmt::format("resin: {{viscosity: {}}}\ngates:\n  xmin: {{pressure: {}}}\n", resin_viscosity, drive);
  return solve(infusion::physics(), part_deck() + rest, mesh, changes, {refinements});
}

testing::AssertionResult refuses(const HostMesh& mesh, const Changes& changes,
                                 const std::vector<std::string>& phrases) {
  return is_refused([&] { assemble(mesh, changes); }, phrases);
}

Field rising_at(double degrees) {
  return [angle = degrees * pi / 180](const Vec3& p) { return std::cos(angle) * p.x + std::sin(angle) * p.y; };
}

HostMesh irregular_square(Index cells) { return shaken(box_of(Shape::triangle, {1, 1}, {cells, cells}), 0.25 / cells); }

}  // namespace sprue::test
