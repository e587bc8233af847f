#pragma once

#include <vector>

#include "linalg/sparse/matrix.hpp"
#include "physics/infusion/ports.hpp"

namespace sprue::infusion {

/// Some of the pieces, for kernels to ask about.
struct PieceSet {
  In<Index> piece_of_node;
  In<Flag> is_member;

  KOKKOS_INLINE_FUNCTION bool holds(Index node) const {
    return piece_of_node(node) != none && is_member(piece_of_node(node)) != 0;
  }
};

/// The separate pieces of the mesh that have a gate, numbered from 0. Resin reaches no other.
class Pieces {
 public:
  /// Collective. The first `gates` ports are gates.
  Pieces(const linalg::Matrix& conductance, const Ports& ports, Index gates);

  Index size() const { return size_; }
  /// The piece of each owned node and ghost, or `none`.
  const In<Index>& of_node() const { return of_node_; }
  /// The pieces that a port touches.
  const std::vector<Index>& of_port(Index port) const { return of_port_[port]; }

  PieceSet set_of(const std::vector<Flag>& is_member) const {
    return {of_node_, to_device("sprue::infusion::piece_set", is_member)};
  }
  /// Collective. The sum of a nodal field over some pieces.
  double sum(const PieceSet& pieces, const In<double>& field) const;

 private:
  Layout layout_;
  Index size_ = 0;
  In<Index> of_node_;
  std::vector<std::vector<Index>> of_port_;
};

}  // namespace sprue::infusion
