#pragma once

// The few numbers by which a flow is watched while it is solved. The functions are collective.

#include "physics/flow/equations.hpp"

namespace sprue::flow {

/// The root mean squares against which changes are relative. They are never 0.
struct Scales {
  double velocity = 0;
  double pressure = 0;
  double mean_pressure = 0;  ///< by volume
  double reynolds = 0;       ///< on the equations' depth

  /// Then matrices do without convection, and are symmetric.
  bool is_creeping() const { return reynolds < 0.5; }
};

Scales scales_of(const Equations& equations);

/// An inlet or an outlet.
struct Opening {
  Index label = none;
  double flow_rate = 0;  ///< m^3/s, outward
  double mean_pressure = 0;
};

std::vector<Opening> openings_of(const Case& setup, const Equations& equations);

/// The largest relative change of an opening's flow rate or pressure.
double change_between(const std::vector<Opening>& before, const std::vector<Opening>& after, double pressure_scale,
                      double least_flow);

/// The magnitude of the net outflow, over the throughput or over `least_flow` if that is more.
double mass_error_of(const Equations& equations, double least_flow);

/// The norms of the residuals of momentum and of volume.
std::vector<double> residual_norms(const Equations& equations);

}  // namespace sprue::flow
