#include "physics/infusion/events.hpp"

#include <algorithm>
#include <cmath>

#include "physics/infusion/arrivals.hpp"

namespace sprue::infusion {
namespace {

// Estimates get this many trials. After that the bracket is halved, which always ends.
constexpr int guided_trials = 12;

// For a quantity that is `surplus` past its mark, and grows at `rate`.
Sign tangent(bool has_happened, const Snapshot& part, double surplus, double rate) {
  if (rate > 0) return {has_happened, part.time - surplus / rate, true};
  return {has_happened};
}

}  // namespace

Watch watch_sensor(const Sensors& sensors, Index sensor) {
  const auto look = [&sensors, sensor](const Snapshot& part) {
    const Reading reading = sensors.read(part)[sensor];
    const double surplus = reading.fill - arrival_fill;
    if (reading.fill_rate > 0 || surplus < 0) return tangent(surplus >= 0, part, surplus, reading.fill_rate);
    return Sign{true, part.time - time_behind_front(reading.impulse, reading.pressure)};
  };
  return {look, false};
}

Watch watch_vent(Index port) {
  return {[port](const Snapshot& part) {
    const PortState& vent = part.ports[port];
    return tangent(vent.is_full, part, -vent.injected - vent.room, -vent.flow_rate);
  }};
}

Watch watch_volume(Index port, double volume) {
  return {[port, volume](const Snapshot& part) {
    const double share = part.ports[port].injected / volume;
    return tangent(share >= 1, part, share - 1, part.ports[port].flow_rate / volume);
  }};
}

Watch watch_air(const Air& air) {
  return {[&air](const Snapshot& part) {
    const std::optional<double> slack = air.find_trap(part);
    return Sign{slack.has_value(), {}, false, slack.value_or(0)};
  }};
}

Watch watch_standstill(const Mould& mould, const Conditions& conditions, const Snapshot& start) {
  return {[&](const Snapshot& part) {
    if (is_moving(part)) return Sign{false, part.time + open_room(mould, part) / part.front_flow};
    const std::optional<LastFilled> last = find_last_filled(mould, conditions, start, part);
    return last && !mould.darcy.compaction ? Sign{true, last->time, true} : Sign{true};
  }};
}

Event locate_event(Stepper& stepper, const Snapshot& start, Snapshot late, const Watch& watch, double tolerance,
                   Purpose purpose) {
  Snapshot early = start;
  Sign sign = watch.look(late);
  double slack = sign.slack;
  tolerance = std::max(tolerance, 1e-13 * late.time);
  for (int trial = 0;; ++trial) {
    const Snapshot& latest = sign.has_happened ? late : early;
    const double estimate = sign.estimate.value_or(forever);
    if (sign.is_tangent && (sign.has_happened || !watch.must_pass) && std::abs(estimate - latest.time) <= tolerance)
      return {std::clamp(estimate, early.time, late.time), latest};
    if (late.time - early.time <= std::max(tolerance, slack)) return {late.time, late};

    const double aim = watch.must_pass ? estimate + tolerance / 2 : estimate;
    const bool is_guided = trial < guided_trials && aim > early.time && aim < late.time;
    Snapshot next =
        stepper.advance_between(start, early, late, is_guided ? aim : (early.time + late.time) / 2, purpose);
    sign = watch.look(next);
    if (sign.has_happened) slack = sign.slack;
    (sign.has_happened ? late : early) = std::move(next);
  }
}

}  // namespace sprue::infusion
