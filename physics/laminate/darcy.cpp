#include "physics/laminate/darcy.hpp"

#include "physics/laminate/assembly.hpp"
#include "physics/laminate/extrude.hpp"
#include "physics/laminate/surface.hpp"

namespace sprue::laminate {
namespace {

// A row is coupled to its node's neighbours on its own level, and to the levels just below and above it.
fem::NodeGraph stack_levels(const fem::NodeGraph& shell, int levels) {
  const In<Offset> shell_starts = shell.starts;
  const In<Index> neighbours = shell.neighbours;
  const Index rows = (size_of(shell_starts) - 1) * levels;
  const Out<Offset> starts("sprue::laminate::starts", rows + 1);
  Kokkos::parallel_for(
      "sprue::laminate::count_couplings", Range(0, rows), KOKKOS_LAMBDA(Index row) {
        const int level = row % levels;
        starts(row) = shell_starts(row / levels + 1) - shell_starts(row / levels) + (level > 0 ? 1 : 0) +
                      (level < levels - 1 ? 1 : 0);
      });
  const auto columns = uninitialized<Index>("sprue::laminate::columns", lengths_to_starts(starts));
  Kokkos::parallel_for(
      "sprue::laminate::list_couplings", Range(0, rows), KOKKOS_LAMBDA(Index row) {
        const Index node = row / levels;
        const int level = row % levels;
        Offset next = starts(row);
        for (Offset k = shell_starts(node); k < shell_starts(node + 1); ++k) {
          if (neighbours(k) == node && level > 0) columns(next++) = row - 1;
          columns(next++) = neighbours(k) * levels + level;
          if (neighbours(k) == node && level < levels - 1) columns(next++) = row + 1;
        }
      });
  return {starts, columns, {}};
}

// Collective.
std::shared_ptr<const Layers> make_layers(const Domain& shell, int count, const Surface& surface) {
  const auto layers = std::make_shared<Layers>();
  layers->part = extrude(shell.part(), count, to_host(surface.normals), to_host(surface.heights));
  layers->domain = std::make_unique<Domain>(layers->part, shell.comm());
  return layers;
}

}  // namespace

Darcy assemble_darcy(const Structure& structure, const Domain& domain, double viscosity) {
  check_room_for_layers(structure, domain.part(), domain.comm());
  const fem::NodeGraph graph = fem::make_node_graph(domain);
  const std::vector<Fabrics> fabrics = fabrics_on_device(structure, domain);
  const bool is_shell = domain.dimension() == 2;
  const Surface surface = is_shell ? measure_surface(structure, domain, graph, fabrics) : Surface{};

  const int levels = structure.layer_count() + 1;
  const std::shared_ptr<const Layers> layers = levels > 1 ? make_layers(domain, levels - 1, surface) : nullptr;
  const Layout& layout = layers ? layers->domain->nodes() : domain.nodes();
  const fem::NodeGraph rows = layers ? stack_levels(graph, levels) : graph;
  const Assembly sums{
      levels,
      viscosity,
      structure.clamp_direction,
      {rows.starts, rows.neighbours, Out<double>("sprue::laminate::conductance", rows.neighbours.size())},
      Out<double>("sprue::laminate::pore_volume", layout.size()),
      Out<double>("sprue::laminate::footprint", layout.owned())};
  (is_shell ? add_shell : add_solid)(domain, graph, fabrics, sums);
  const In<double> of_channels = add_channels(structure.channels, domain, surface.thickness, sums);
  layout.update_ghosts(sums.pore_volume);

  std::optional<Compaction> compaction;
  if (const std::vector<const Material*> soft = soft_materials(structure); !soft.empty())
    compaction.emplace(soft, structure.bag.value().dry_compaction, surface);
  return {
      linalg::AssembledMatrix(layout, sums.matrix), sums.pore_volume, of_channels, sums.footprint, compaction, layers};
}

}  // namespace sprue::laminate
