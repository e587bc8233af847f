#pragma once

#include <vector>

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

  // Of this rank's owned cells.
  std::vector<double> temperature;
  std::vector<double> region;  ///< the place of each cell's region in the deck
};

}  // namespace sprue::heat
