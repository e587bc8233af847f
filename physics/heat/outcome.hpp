#pragma once

#include <vector>

#include "core/results/results.hpp"
#include "physics/common/measures.hpp"

namespace sprue::heat {

/// What a run found, in SI. The lists are in the order of the Case's.
struct Outcome {
  Ending ending;
  std::vector<BoundaryHeat> boundaries;
  std::vector<double> contact_heat_flows;  ///< W, magnitudes
  std::vector<Spread> region_temperatures;
  std::vector<double> probe_temperatures;
  EnergyBalance energy;
  std::vector<CellField> fields;
};

}  // namespace sprue::heat
