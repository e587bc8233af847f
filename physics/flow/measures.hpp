#pragma once

// What is reported of equations that have been linearised. The functions are collective.

#include "physics/common/cell_probes.hpp"
#include "physics/common/energy_fields.hpp"
#include "physics/flow/equations.hpp"
#include "physics/flow/outcome.hpp"

namespace sprue::flow {

/// `energy` is null without the energy equation.
std::vector<ProbeReading> read_probes(const CellProbes& probes, const Equations& equations, const EnergyFields* energy);

/// All but the probes, the ending and the error of mass.
Outcome measure(const Case& setup, const Equations& equations, const EnergyFields* energy);

}  // namespace sprue::flow
