#include "physics/infusion/pieces.hpp"

#include <algorithm>

#include "core/device/sorted.hpp"
#include "linalg/sparse/components.hpp"

namespace sprue::infusion {
namespace {

std::vector<GlobalIndex> distinct(std::vector<GlobalIndex> labels) {
  std::sort(labels.begin(), labels.end());
  labels.erase(std::unique(labels.begin(), labels.end()), labels.end());
  return labels;
}

// Collective.
std::vector<GlobalIndex> labels_at(const In<Index>& nodes, const In<GlobalIndex>& labels, const Communicator& comm) {
  const auto picked = uninitialized<GlobalIndex>("sprue::infusion::port_labels", nodes.size());
  gather(labels, nodes, picked);
  return distinct(comm.gather_all(distinct(to_host(picked))));
}

In<Index> places_in(const In<GlobalIndex>& list, const In<GlobalIndex>& labels) {
  const auto places = uninitialized<Index>("sprue::infusion::piece_of_node", labels.size());
  Kokkos::parallel_for(
      "sprue::infusion::number_pieces", Range(0, size_of(labels)), KOKKOS_LAMBDA(Index node) {
        const Index place = lower_bound(list.data(), size_of(list), labels(node));
        places(node) = place < size_of(list) && list(place) == labels(node) ? place : none;
      });
  return places;
}

double local_sum_over(const PieceSet& pieces, Index owned, const In<double>& field) {
  double total = 0;
  Kokkos::parallel_reduce(
      "sprue::infusion::sum_over_pieces", Range(0, owned),
      KOKKOS_LAMBDA(Index node, double& sum) { sum += pieces.holds(node) ? field(node) : 0; }, total);
  return total;
}

}  // namespace

Pieces::Pieces(const linalg::Matrix& conductance, const Ports& ports, Index gates)
    : layout_(conductance.layout), of_port_(ports.size()) {
  const In<GlobalIndex> labels = linalg::connected_components(conductance);
  std::vector<std::vector<GlobalIndex>> touched(ports.size());
  std::vector<GlobalIndex> gated;
  for (Index port = 0; port < ports.size(); ++port) {
    touched[port] = labels_at(ports.nodes(port), labels, layout_.comm());
    if (port < gates) gated.insert(gated.end(), touched[port].begin(), touched[port].end());
  }
  gated = distinct(gated);
  size_ = count_of(gated);
  of_node_ = places_in(to_device("sprue::infusion::gated_labels", gated), labels);
  for (Index port = 0; port < ports.size(); ++port)
    for (const GlobalIndex label : touched[port]) {
      const Index piece = lower_bound(gated.data(), size_, label);
      if (piece < size_ && gated[piece] == label) of_port_[port].push_back(piece);
    }
}

double Pieces::sum(const PieceSet& pieces, const In<double>& field) const {
  return layout_.comm().sum(local_sum_over(pieces, layout_.owned(), field));
}

}  // namespace sprue::infusion
