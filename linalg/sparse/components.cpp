#include "linalg/sparse/components.hpp"

namespace sprue::linalg {
namespace {

// A parent is never above its child, so whatever other threads write meanwhile, the walk ends in the right tree.
KOKKOS_INLINE_FUNCTION Index root_of(const Out<Index>& parent, Index node) {
  volatile Index* const parents = parent.data();
  for (Index above = parents[node]; above != node; above = parents[node]) {
    const Index grandparent = parents[above];
    if (grandparent != above) parents[node] = grandparent;
    node = above;
  }
  return node;
}

// Union-find over this rank's owned entries and ghosts.
Out<Index> local_roots(const Csr& a, Index size, const In<Flag>& is_member) {
  const auto parent = uninitialized<Index>("sprue::sparse::parent", size);
  Kokkos::parallel_for(
      "sprue::sparse::plant_trees", Range(0, size), KOKKOS_LAMBDA(Index node) { parent(node) = node; });
  Kokkos::parallel_for(
      "sprue::sparse::join_trees", Range(0, a.rows()), KOKKOS_LAMBDA(Index row) {
        const bool takes_all = size_of(is_member) == 0;
        if (!takes_all && is_member(row) == 0) return;
        for (Offset k = a.starts(row); k < a.starts(row + 1); ++k)
          for (bool joined = a.columns(k) <= row || (!takes_all && is_member(a.columns(k)) == 0); !joined;) {
            const Index mine = root_of(parent, row);
            const Index other = root_of(parent, a.columns(k));
            const Index higher = math::max(mine, other);
            joined = mine == other ||
                     Kokkos::atomic_compare_exchange(&parent(higher), higher, math::min(mine, other)) == higher;
          }
      });
  auto roots = uninitialized<Index>("sprue::sparse::roots", size);
  Kokkos::parallel_for(
      "sprue::sparse::find_roots", Range(0, size), KOKKOS_LAMBDA(Index node) { roots(node) = root_of(parent, node); });
  return roots;
}

void spread_labels(const Range& owned, const In<Index>& roots, const Out<GlobalIndex>& label) {
  Kokkos::parallel_for(
      "sprue::sparse::spread_labels", owned, KOKKOS_LAMBDA(Index node) {
        if (roots(node) != node) label(node) = label(roots(node));
      });
}

// A component that has a seed gets the label `none`.
Out<GlobalIndex> lowest_labels(const Matrix& a, const In<Flag>& is_member, const In<Flag>& is_seed) {
  const Layout& layout = a.layout;
  const In<Index> roots = local_roots(a.local, layout.size(), is_member);
  auto label = uninitialized<GlobalIndex>("sprue::sparse::component", layout.size());
  const GlobalIndex first = layout.first();
  const Range owned(0, layout.owned());
  Kokkos::parallel_for(
      "sprue::sparse::label_trees", owned, KOKKOS_LAMBDA(Index node) { label(node) = first + roots(node); });
  if (is_seed.size() > 0) {
    Kokkos::parallel_for(
        "sprue::sparse::label_seeds", owned, KOKKOS_LAMBDA(Index node) {
          if (is_seed(node) != 0) label(roots(node)) = none;
        });
    spread_labels(owned, roots, label);
  }

  // A lower label crosses one border a round.
  for (Index lowered = 1; layout.comm().any(lowered > 0);) {
    layout.update_ghosts(label);
    Kokkos::parallel_reduce(
        "sprue::sparse::lower_labels", Range(layout.owned(), layout.size()),
        KOKKOS_LAMBDA(Index ghost, Index & count) {
          if (Kokkos::atomic_fetch_min(&label(roots(ghost)), label(ghost)) > label(ghost)) ++count;
        },
        lowered);
    spread_labels(owned, roots, label);
  }
  return label;
}

}  // namespace

Out<GlobalIndex> connected_components(const Matrix& a, const In<Flag>& is_member) {
  return lowest_labels(a, is_member, {});
}

Out<Flag> connected_to(const Matrix& a, const In<Flag>& is_member, const In<Flag>& is_seed) {
  const Out<GlobalIndex> labels = lowest_labels(a, is_member, is_seed);
  a.layout.update_ghosts(labels);
  auto is_connected = uninitialized<Flag>("sprue::sparse::is_connected", labels.size());
  Kokkos::parallel_for(
      "sprue::sparse::find_seeded", Range(0, size_of(labels)),
      KOKKOS_LAMBDA(Index place) { is_connected(place) = labels(place) == none ? 1 : 0; });
  return is_connected;
}

}  // namespace sprue::linalg
