#include "physics/infusion/voids.hpp"

#include <algorithm>

#include "core/device/sorted.hpp"
#include "linalg/sparse/components.hpp"

namespace sprue::infusion {
namespace {

constexpr double no_vent = forever;

void mark_dry(const In<Index>& holder, const In<Index>& piece, const In<Flag>& wet, const Out<Flag>& is_dry) {
  Kokkos::parallel_for(
      "sprue::infusion::mark_dry", Range(0, size_of(is_dry)),
      KOKKOS_LAMBDA(Index node) { is_dry(node) = holder(node) < 0 && piece(node) != none && wet(node) == 0 ? 1 : 0; });
}

// A vent's own nodes are not dry ones, but air leaves through them even when the resin has reached them elsewhere.
void mark_notable(const linalg::Csr& graph, const AirMarks& marks, Index gates, const In<Flag>& is_dry,
                  const Out<double>& vent_pressure, const Out<Flag>& is_notable) {
  Kokkos::parallel_for(
      "sprue::infusion::mark_notable", Range(0, graph.rows()), KOKKOS_LAMBDA(Index node) {
        is_notable(node) = 0;
        if (is_dry(node) == 0) return;
        double lowest = marks.airway(node);
        bool is_inside = true;
        for (Offset k = graph.starts(node); k < graph.starts(node + 1); ++k) {
          const Index other = graph.columns(k);
          is_inside = is_inside && is_dry(other) != 0;
          if (marks.holder(other) >= gates) lowest = math::min(lowest, marks.airway(other));
        }
        vent_pressure(node) = lowest;
        is_notable(node) = is_inside || lowest < no_vent ? 1 : 0;
      });
}

// A few nodes of each void are enough to name it.
void mark_first(const linalg::Csr& graph, const In<Flag>& is_notable, const Out<Flag>& is_first) {
  Kokkos::parallel_for(
      "sprue::infusion::mark_first", Range(0, graph.rows()), KOKKOS_LAMBDA(Index node) {
        is_first(node) = is_notable(node);
        for (Offset k = graph.starts(node); is_first(node) != 0 && k < graph.starts(node + 1); ++k)
          if (graph.columns(k) < node && is_notable(graph.columns(k)) != 0) is_first(node) = 0;
      });
}

std::vector<GlobalIndex> distinct(std::vector<GlobalIndex> labels) {
  std::sort(labels.begin(), labels.end());
  labels.erase(std::unique(labels.begin(), labels.end()), labels.end());
  return labels;
}

// The sums only guide choices, so their order does not matter. Each thread takes a run of nodes, which mostly lie in
// one void, to spare the atomics.
void add_up(const AirMarks& marks, const NodeStates& at, const In<GlobalIndex>& labels, const In<GlobalIndex>& names,
            const In<double>& vent_pressure, const Out<Index>& of_node, const Out<Void>& voids) {
  constexpr Index run = 16;
  Kokkos::parallel_for(
      "sprue::infusion::add_up_voids", Range(0, (size_of(of_node) + run - 1) / run), KOKKOS_LAMBDA(Index block) {
        const Index end = math::min((block + 1) * run, size_of(of_node));
        double volume = 0;
        double inflow = 0;
        for (Index node = block * run; node < end; ++node) {
          const Index place = lower_bound(names.data(), size_of(names), labels(node));
          of_node(node) = place < size_of(names) && names(place) == labels(node) ? place : none;
          if (of_node(node) == none) continue;
          Void& own = voids(place);
          if (vent_pressure(node) < no_vent) Kokkos::atomic_fetch_min(&own.vent_pressure, vent_pressure(node));
          volume += at.room(node);
          inflow += at.inflow(node);
          if (node + 1 < end && labels(node + 1) == labels(node)) continue;
          Kokkos::atomic_add(&own.volume, volume);
          Kokkos::atomic_add(&own.inflow, inflow);
          Kokkos::atomic_fetch_max(&own.pressure, marks.open_pressure(node));
          Kokkos::atomic_fetch_max(&own.pocket, marks.pocket_of(node));
          volume = inflow = 0;
        }
      });
}

std::vector<Void> over_all_ranks(const Communicator& comm, const std::vector<Void>& mine) {
  const std::vector<Void> all = comm.gather_all(mine);
  std::vector<Void> voids(mine.size());
  for (std::size_t k = 0; k < all.size(); ++k) {
    Void& sum = voids[k % voids.size()];
    sum = {sum.volume + all[k].volume, sum.inflow + all[k].inflow, std::min(sum.vent_pressure, all[k].vent_pressure),
           std::max(sum.pressure, all[k].pressure), std::max(sum.pocket, all[k].pocket)};
  }
  return voids;
}

}  // namespace

Voids find_voids(const Mould& mould, const AirMarks& marks, const Snapshot& part) {
  const Layout& layout = mould.layout();
  const auto is_dry = uninitialized<Flag>("sprue::infusion::is_dry", layout.size());
  const auto is_notable = uninitialized<Flag>("sprue::infusion::is_notable", layout.owned());
  const auto is_first = uninitialized<Flag>("sprue::infusion::is_first", layout.owned());
  const auto vent_pressure = uninitialized<double>("sprue::infusion::vent_pressure", layout.owned());
  const auto of_node = uninitialized<Index>("sprue::infusion::void_of_node", layout.owned());
  mark_dry(marks.holder, mould.pieces.of_node(), part.wet, is_dry);
  const In<GlobalIndex> labels = linalg::connected_components(mould.darcy.conductance.rows(), is_dry);
  mark_notable(mould.conductance(), marks, mould.gates, is_dry, vent_pressure, is_notable);
  mark_first(mould.conductance(), is_notable, is_first);

  const In<Index> firsts = places_of(is_first, of_node);
  const auto picked = uninitialized<GlobalIndex>("sprue::infusion::void_names", firsts.size());
  gather(labels, firsts, picked);
  const std::vector<GlobalIndex> names = distinct(mould.comm().gather_all(distinct(to_host(picked))));
  const Out<Void> voids = to_device("sprue::infusion::voids", std::vector<Void>(names.size()));
  add_up(marks, part, labels, to_device("sprue::infusion::void_names", names), vent_pressure, of_node, voids);
  return {over_all_ranks(mould.comm(), to_host(voids)), of_node};
}

}  // namespace sprue::infusion
