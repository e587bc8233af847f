#pragma once

// What the gates offer over a span of time.
//
// A resin that thickens by one clock only slows time down. So the fill works with pressures that are multiplied by the
// fluidity, the fresh resin's viscosity over the present one, and with the conductances of fresh resin.

#include "physics/infusion/case.hpp"

namespace sprue::infusion {

/// A pump at its limit is driven by a pressure, or through its hose.
enum class Drive : std::uint8_t { closed, pressure, hose, pump, vent, membrane };

struct Supply {
  double amount = 0;       ///< over the span: a pump's volume, or the impulse of a pressure
  double rate = 0;         ///< of that, at its end
  double conductance = 0;  ///< of the hose that a pressure acts through, m^3/(Pa s)
};

struct Span {
  /// `drives` are those of the gates and then of the vents.
  Span(const Case& setup, const std::vector<Drive>& drives, double from, double to);

  double duration;
  double fluid_time;  ///< the integral of the fluidity, s
  double fluidity;    ///< at its end
  std::vector<Supply> supplies;
};

double fluidity_at(const Case& setup, double time);
/// The volume that these pumps deliver from one time to another.
double pumped_by(const Case& setup, const std::vector<Index>& pumps, double from, double to);

}  // namespace sprue::infusion
