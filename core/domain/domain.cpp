#include "core/domain/domain.hpp"

#include "core/partition/distribute.hpp"

namespace sprue {

Domain::Domain(const Part& part, const Communicator& comm)
    : part_(part),
      nodes_(comm, part.owned_nodes, ghost_node_numbers(part, comm)),
      points_(to_device("sprue::domain::points", part.mesh.points)) {
  for (const Shape shape : part.cell_shapes()) {
    const Block& block = part.mesh.blocks[shape];
    if (block.size() == 0) continue;
    blocks_.push_back({shape, block.size(), part.owned_cells[shape], cell_count(),
                       to_device("sprue::domain::cell_nodes", block.nodes)});
  }
}

Archive::Roll roll_of_nodes(const Domain& domain) {
  Archive::Roll roll{"nodes", domain.nodes().owned()};
  for (const GlobalIndex tag : domain.part().mesh.node_tags) roll.names.push_back({static_cast<std::uint64_t>(tag), 0});
  return roll;
}

double distance_to_nearest_node(const Domain& domain, const Vec3& point) {
  const In<Vec3>& points = domain.points();
  double distance = 0;
  Kokkos::parallel_reduce(
      "sprue::domain::nearest_node", Range(0, domain.nodes().owned()),
      KOKKOS_LAMBDA(Index node, double& least) { least = math::min(least, norm(points(node) - point)); },
      Kokkos::Min<double>(distance));
  return domain.comm().min(distance);
}

std::vector<Index> owned_nodes_within(const Domain& domain, const Vec3& point, double radius) {
  const In<Vec3>& points = domain.points();
  const Index owned = domain.nodes().owned();
  const double reach = radius * (1 + 1e-9);  // a node on the circle itself is within, however it was rounded
  const auto is_within = uninitialized<Flag>("sprue::domain::is_within", owned);
  Kokkos::parallel_for(
      "sprue::domain::nodes_within", Range(0, owned),
      KOKKOS_LAMBDA(Index node) { is_within(node) = norm(points(node) - point) <= reach ? 1 : 0; });
  return to_host(places_of(is_within, uninitialized<Index>("sprue::domain::nodes_within", owned)));
}

}  // namespace sprue
