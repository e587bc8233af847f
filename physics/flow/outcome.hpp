#pragma once

#include <optional>
#include <vector>

#include "physics/common/measures.hpp"

namespace sprue::flow {

struct ZoneFlow {
  double area = 0;
  double flow_rate = 0;  ///< m^3/s, outward
};

struct BoundaryFlow {
  double area = 0;
  double flow_rate = 0;  ///< m^3/s, outward
  double mean_pressure = 0;
  Vec3 force;           ///< N, of the fluid on it
  Spread shear_stress;  ///< Pa, over its faces
  std::vector<ZoneFlow> zones;
};

struct ProbeReading {
  Vec3 velocity;
  double pressure = 0;
  double temperature = 0;  ///< with the energy equation
  double viscosity = 0;
  double shear_rate = 0;
};

/// What the energy equation found.
struct Heating {
  std::vector<BoundaryHeat> boundaries;
  Spread temperature;  ///< over all cells
  EnergyBalance energy;
};

/// Of this rank's owned cells. A vector's three components stand side by side.
struct Fields {
  std::vector<double> velocity;
  std::vector<double> pressure;
  std::vector<double> temperature;  ///< with the energy equation
  std::vector<double> viscosity;
  std::vector<double> shear_rate;
  std::vector<double> wall_shear_stress;  ///< the mean over a cell's faces on walls; 0 if it has none
};

/// What a run found, in SI. The lists are in the order of the Case's.
struct Outcome {
  Ending ending;
  std::vector<BoundaryFlow> boundaries;
  std::vector<ProbeReading> probes;
  double mass_error = 0;  ///< the net outflow's magnitude over the throughput; 0 if nothing passes through
  Spread shear_rate;      ///< 1/s, over all cells
  std::optional<Heating> heating;
  Fields fields;
};

}  // namespace sprue::flow
