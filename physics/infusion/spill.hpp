#pragma once

#include "physics/infusion/conditions.hpp"

namespace sprue::infusion {

/// Predicts how far the front gets, without a solve. Every overfull node becomes wet and hands its excess to its dry
/// neighbours, in proportion to their couplings, sweep after sweep. In one dimension that is Newton's method on the
/// front's position. A sweep touches only the front, and its outcome does not depend on the ranks.
class Spill {
 public:
  explicit Spill(const Mould& mould);

  /// Collective. Changes `room` on the owned nodes, and `wet` on the ghosts too.
  void pour(const In<Index>& holder, const Out<double>& room, const Out<Flag>& wet);

  /// The arrays that the kernels share.
  struct Work {
    Out<Index> givers;     ///< the nodes that overflowed, sweep after sweep
    Out<Index> takers;     ///< those of one sweep
    Out<Index> listed_in;  ///< the last sweep in which each node was a taker
    Out<Index> counters;   ///< of the givers and of the takers
    Out<double> share;     ///< a giver's excess over the sum of its couplings; otherwise 0
  };

 private:
  const Mould& mould_;
  linalg::Csr beside_ghosts_;
  Work work_;
  Index sweep_ = 0;
};

}  // namespace sprue::infusion
