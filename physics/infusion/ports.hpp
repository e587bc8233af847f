#pragma once

#include <vector>

#include "core/domain/domain.hpp"
#include "physics/infusion/case.hpp"
#include "physics/infusion/node_sets.hpp"

namespace sprue::infusion {

/// The nodes of the gates and then of the vents, in the case's order. Each such port acts as one control volume.
/// A membrane has none, since it does nothing to the resin.
class Ports : public NodeSets {
 public:
  /// Collective. Refuses two gates on one node, and a ball that holds no node.
  Ports(const Case& setup, const Domain& domain, Log& log);

  /// Over all ranks. For a membrane, the nodes that it covers.
  const std::vector<GlobalIndex>& node_counts() const { return node_counts_; }
  /// The port of each owned node and ghost, or `none`.
  const In<Index>& of_node() const { return of_node_; }
  /// For each vent, all the nodes that it draws air from.
  const NodeSets& airways() const { return airways_; }
  /// The resin's weight times the height of a gate's bucket, or else of its highest node. Pa
  double top_head(Index gate) const { return top_heads_[gate]; }

 private:
  Ports(const Case& setup, const Domain& domain, const std::vector<Index>& port_of);

  NodeSets airways_;
  std::vector<GlobalIndex> node_counts_;
  std::vector<double> top_heads_;
  In<Index> of_node_;
};

}  // namespace sprue::infusion
