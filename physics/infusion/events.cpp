#include "physics/infusion/events.hpp"

#include <algorithm>
#include <cmath>

namespace sprue::infusion {
namespace {

// Estimates get this many trials. After that the bracket is halved, which always ends.
constexpr int guided_trials = 12;

}  // namespace

Watch watch_sensor(const Sensors& sensors, Index sensor) {
  return [&sensors, sensor](const Snapshot& part) {
    const Reading reading = sensors.read(part)[sensor];
    const double surplus = reading.fill - arrival_fill;
    if (reading.fill_rate > 0) return Sign{surplus >= 0, part.time - surplus / reading.fill_rate, true};
    if (surplus < 0) return Sign{false};
    return Sign{true, part.time - time_behind_front(reading.impulse, reading.pressure)};
  };
}

Watch watch_pump(Index port, double limit) {
  return [port, limit](const Snapshot& part) { return Sign{part.ports[port].pressure > limit}; };
}

Event locate_event(Stepper& stepper, const Snapshot& start, Snapshot late, const Watch& watch, double tolerance) {
  Snapshot early = start;
  Sign sign = watch(late);
  tolerance = std::max(tolerance, 1e-13 * late.time);
  for (int trial = 0;; ++trial) {
    const Snapshot& latest = sign.has_happened ? late : early;
    if (sign.is_tangent && std::abs(sign.estimate.value() - latest.time) <= tolerance)
      return {std::clamp(sign.estimate.value(), early.time, late.time), latest};
    if (late.time - early.time <= tolerance) return {late.time, late};

    const bool is_guided =
        trial < guided_trials && sign.estimate && *sign.estimate > early.time && *sign.estimate < late.time;
    Snapshot next =
        stepper.advance_between(start, early, late, is_guided ? *sign.estimate : (early.time + late.time) / 2);
    sign = watch(next);
    (sign.has_happened ? late : early) = std::move(next);
  }
}

}  // namespace sprue::infusion
