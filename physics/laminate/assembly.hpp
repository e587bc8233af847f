#pragma once

#include "core/device/sorted.hpp"
#include "core/fem/graph.hpp"
#include "linalg/sparse/csr.hpp"
#include "physics/laminate/fabrics.hpp"

namespace sprue::laminate {

/// Darcy's arrays while they are summed. Each node of the mesh has a column of `levels` rows, from the mould up.
struct Assembly {
  int levels = 1;        ///< 1 without layers
  double viscosity = 1;  ///< Pa s
  Vec3 clamp_direction;
  linalg::CsrDraft matrix;
  Out<double> pore_volume;
  Out<double> footprint;

  /// The place of an entry among the matrix's values.
  KOKKOS_INLINE_FUNCTION Offset place(Index row, Index column) const {
    const Offset start = matrix.starts(row);
    return start + lower_bound(&matrix.columns(start), static_cast<Index>(matrix.starts(row + 1) - start), column);
  }
  KOKKOS_INLINE_FUNCTION void add(Index row, Index column, double value) const {
    matrix.values(place(row, column)) += value;
  }
};

/// Each adds the cells of all blocks, for which `fabrics` has an entry each.
void add_shell(const Domain& domain, const fem::NodeGraph& graph, const std::vector<Fabrics>& fabrics,
               const Assembly& sums);
void add_solid(const Domain& domain, const fem::NodeGraph& graph, const std::vector<Fabrics>& fabrics,
               const Assembly& sums);

/// Collective. Adds the channels on the top level, and returns their part of each of the matrix's values.
/// `thickness` is that of a shell's nodes, in m.
In<double> add_channels(const std::vector<Channel>& channels, const Domain& domain, const In<double>& thickness,
                        const Assembly& sums);

}  // namespace sprue::laminate
