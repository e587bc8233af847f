#pragma once

#include <vector>

#include "core/domain/domain.hpp"
#include "linalg/sparse/csr.hpp"
#include "physics/infusion/case.hpp"

namespace sprue::infusion {

/// The nodes of the gates and then of the vents, in the case's order. Each such port acts as one control volume.
class Ports {
 public:
  /// Collective. Refuses two gates on one node, and a ball that holds no node.
  Ports(const Case& setup, const Domain& domain, Log& log);

  Index size() const { return count_of(node_counts_); }
  /// Over all ranks.
  const std::vector<GlobalIndex>& node_counts() const { return node_counts_; }
  /// The port of each owned node and ghost, or `none`.
  const In<Index>& of_node() const { return of_node_; }
  /// This rank's owned nodes of a port.
  In<Index> nodes(Index port) const { return slice(nodes_, host_starts_[port], host_starts_[port + 1]); }

  /// Collective. The sum of a nodal field over each port.
  std::vector<double> sums(const In<double>& field) const;
  /// Collective. The sum of K x over each port. The ghosts of x must be up to date.
  std::vector<double> outflows(const linalg::Csr& conductance, const In<double>& x) const;

 private:
  std::vector<double> over_all_ranks() const;

  Communicator comm_;
  std::vector<GlobalIndex> node_counts_;
  std::vector<Index> host_starts_;
  In<Index> starts_;
  In<Index> nodes_;
  In<Index> of_node_;
  Out<double> totals_;
};

}  // namespace sprue::infusion
