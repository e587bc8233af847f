#pragma once

// What runs of flow and heat both report, in SI. All of it is the same on every rank.

#include <cstdint>

#include "core/base/vec3.hpp"

namespace sprue {

/// How the iterations ended.
struct Ending {
  enum class Kind : std::uint8_t { converged, out_of_iterations, diverged };

  Kind kind = Kind::converged;
  std::int64_t iterations = 0;  ///< outer ones, over all time steps
  std::int64_t steps = 0;       ///< of time
  std::int64_t linear_solves = 0;
  std::int64_t linear_iterations = 0;
  double error = 0;  ///< the estimate that was held against the tolerance; it may be infinite
  double time = 0;   ///< s, that a transient run reached
  Vec3 where;        ///< of a run that did not converge: the cell whose values changed most in the last iteration
};

struct Spread {
  double min = 0;
  double max = 0;
  double mean = 0;  ///< weighted by area or volume
};

struct BoundaryHeat {
  double area = 0;       ///< m^2
  double heat_flow = 0;  ///< W, conducted outward
  Spread temperature;    ///< K, over its faces
  /// K, weighted by the flow through its faces; the mean temperature where there is none.
  double bulk_temperature = 0;
};

/// The heat of the whole mesh, W. The first three add up to the last.
struct EnergyBalance {
  double carried = 0;    ///< out by moving material, less what it brings in
  double conducted = 0;  ///< out through the boundaries
  double stored = 0;     ///< at the end of a transient run
  double generated = 0;  ///< by sources and viscous heating
  double error = 0;      ///< what is missing, over the sum of all heat that enters or leaves, halved
};

}  // namespace sprue
