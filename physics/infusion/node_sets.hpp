#pragma once

#include <vector>

#include "core/base/communicator.hpp"
#include "linalg/sparse/csr.hpp"

namespace sprue::infusion {

/// Lists of this rank's owned nodes, over which fields are summed. Every rank has as many.
class NodeSets {
 public:
  /// The lists stand one after the other in `nodes`, and `starts` ends with their total length.
  NodeSets(const Communicator& comm, std::vector<Index> starts, In<Index> nodes);
  NodeSets(const Communicator& comm, const std::vector<std::vector<Index>>& lists);

  Index size() const { return count_of(host_starts_) - 1; }
  const In<Index>& all_nodes() const { return nodes_; }
  In<Index> nodes(Index set) const { return slice(nodes_, host_starts_[set], host_starts_[set + 1]); }

  /// Collective. The sum of a nodal field over each set.
  std::vector<double> sums(const In<double>& field) const;
  /// Collective. The sum of K x over each set. The ghosts of x must be up to date.
  std::vector<double> outflows(const linalg::Csr& conductance, const In<double>& x) const;

 private:
  std::vector<double> over_all_ranks() const;

  Communicator comm_;
  std::vector<Index> host_starts_;
  In<Index> starts_;
  In<Index> nodes_;
  Out<double> totals_;
};

}  // namespace sprue::infusion
