#pragma once

#include "core/domain/domain.hpp"
#include "linalg/sparse/assembled_matrix.hpp"
#include "physics/laminate/compaction.hpp"
#include "physics/laminate/layers.hpp"
#include "physics/laminate/structure.hpp"

namespace sprue::laminate {

/// Darcy's law on first-order finite elements, with the channels' flow in it.
struct Darcy {
  /// K: times the pressures, it gives the flow out of each node. m^3/(Pa s)
  linalg::AssembledMatrix conductance;
  /// The lumped pore volume of each node, ghosts included. m^3
  In<double> pore_volume;
  /// The channels' part of each of K's values. It is empty without channels.
  In<double> of_channels = {};
  /// Each owned node's share of the part's area, as seen along the direction in which the mould closes. m^2
  In<double> footprint = {};
  /// How the laminate gives way under a bag. It is the same on all ranks whether there is one.
  std::optional<Compaction> compaction = {};
  /// The mesh that all this is on, if it is not the one that was given: the solid layers of a shell.
  std::shared_ptr<const Layers> layers = {};
};

/// Collective. Refuses a formula that leaves its range, and a fibre direction that is normal to its cell.
Darcy assemble_darcy(const Structure& structure, const Domain& domain, double viscosity);

}  // namespace sprue::laminate
