#pragma once

#include "core/domain/domain.hpp"
#include "linalg/sparse/assembled_matrix.hpp"
#include "physics/infusion/case.hpp"

namespace sprue::infusion {

/// Darcy's law on first-order finite elements.
struct Darcy {
  /// K: times the pressures, it gives the flow out of each node. m^3/(Pa s)
  linalg::AssembledMatrix conductance;
  /// The lumped pore volume of each node, ghosts included. m^3
  In<double> pore_volume;
};

/// Collective. Refuses a formula that leaves its range, and a fibre direction that is normal to its cell.
Darcy assemble_darcy(const Case& setup, const Domain& domain);

}  // namespace sprue::infusion
