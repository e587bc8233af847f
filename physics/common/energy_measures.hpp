#pragma once

// What is reported of an energy equation that has been evaluated. Every function is collective.

#include "physics/common/energy_fields.hpp"
#include "physics/common/measures.hpp"

namespace sprue {

/// W, conducted out through the boundary with this label.
double boundary_heat_flow(const fv::Mesh& mesh, const EnergyFields& fields, Index label);
BoundaryHeat measure_boundary_heat(const fv::Mesh& mesh, const EnergyFields& fields, Index label);
EnergyBalance measure_energy_balance(const fv::Mesh& mesh, const EnergyFields& fields);

}  // namespace sprue
