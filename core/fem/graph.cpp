#include "core/fem/graph.hpp"

#include "core/device/sorted.hpp"

namespace sprue::fem {
namespace {

CellsAtNodes cells_at_nodes(const CellBlock& block, Index owned) {
  const In<Index> nodes = block.nodes;
  const int corners = corner_count(block.shape);
  const Out<Offset> starts("sprue::fem::cell_starts", owned + 1);
  Kokkos::parallel_for(
      "sprue::fem::count_cells", Range(0, block.size), KOKKOS_LAMBDA(Index cell) {
        for (int k = 0; k < corners; ++k) {
          const Index node = nodes(static_cast<Offset>(cell) * corners + k);
          if (node < owned) Kokkos::atomic_add(&starts(node), Offset{1});
        }
      });
  const auto cells = uninitialized<Index>("sprue::fem::cells", lengths_to_starts(starts));
  const Out<Index> listed("sprue::fem::listed", owned);
  Kokkos::parallel_for(
      "sprue::fem::list_cells", Range(0, block.size), KOKKOS_LAMBDA(Index cell) {
        for (int k = 0; k < corners; ++k) {
          const Index node = nodes(static_cast<Offset>(cell) * corners + k);
          if (node < owned) cells(starts(node) + Kokkos::atomic_fetch_add(&listed(node), 1)) = cell;
        }
      });
  Kokkos::parallel_for(
      "sprue::fem::sort_cells", Range(0, owned), KOKKOS_LAMBDA(Index node) {
        Index* list = cells.data() + starts(node);
        for (Index k = 1; k < listed(node); ++k) insert_sorted(list, k, list[k]);
      });
  return {starts, cells};
}

// Lists of neighbours, each with room for the most that it could hold.
struct RoomyLists {
  Out<Offset> starts;
  Out<Offset> lengths;
  Out<Index> nodes;
};

void add_room(const CellsAtNodes& at, int corners, const Out<Offset>& room) {
  Kokkos::parallel_for(
      "sprue::fem::bound_neighbours", Range(0, size_of(room) - 1),
      KOKKOS_LAMBDA(Index node) { room(node) += (at.starts(node + 1) - at.starts(node)) * (corners - 1); });
}

void add_neighbours(const CellBlock& block, const CellsAtNodes& at, const RoomyLists& lists) {
  const In<Index> nodes = block.nodes;
  const int corners = corner_count(block.shape);
  Kokkos::parallel_for(
      "sprue::fem::list_neighbours", Range(0, size_of(lists.starts) - 1), KOKKOS_LAMBDA(Index node) {
        Index* list = lists.nodes.data() + lists.starts(node);
        auto length = static_cast<Index>(lists.lengths(node));
        for (Offset c = at.starts(node); c < at.starts(node + 1); ++c)
          for (int k = 0; k < corners; ++k)
            length = insert_sorted(list, length, nodes(static_cast<Offset>(at.cells(c)) * corners + k));
        lists.lengths(node) = length;
      });
}

}  // namespace

NodeGraph make_node_graph(const Domain& domain) {
  const Index owned = domain.nodes().owned();
  NodeGraph graph;
  RoomyLists lists{
      uninitialized<Offset>("sprue::fem::roomy_starts", owned + 1), Out<Offset>("sprue::fem::starts", owned + 1), {}};
  set_all(lists.starts, 1);
  for (const CellBlock& block : domain.blocks()) {
    graph.blocks.push_back(cells_at_nodes(block, owned));
    add_room(graph.blocks.back(), corner_count(block.shape), lists.starts);
  }
  lists.nodes = uninitialized<Index>("sprue::fem::roomy_neighbours", lengths_to_starts(lists.starts));
  for (std::size_t b = 0; b < graph.blocks.size(); ++b) add_neighbours(domain.blocks()[b], graph.blocks[b], lists);

  const Out<Offset> starts = lists.lengths;
  const auto neighbours = uninitialized<Index>("sprue::fem::neighbours", lengths_to_starts(starts));
  Kokkos::parallel_for(
      "sprue::fem::pack_neighbours", Range(0, owned), KOKKOS_LAMBDA(Index node) {
        for (Offset k = starts(node); k < starts(node + 1); ++k)
          neighbours(k) = lists.nodes(lists.starts(node) + k - starts(node));
      });
  graph.starts = starts;
  graph.neighbours = neighbours;
  return graph;
}

}  // namespace sprue::fem
