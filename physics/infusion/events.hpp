#pragma once

#include <functional>
#include <optional>

#include "physics/infusion/sensors.hpp"
#include "physics/infusion/stepper.hpp"

namespace sprue::infusion {

/// What one instant tells of an event.
struct Sign {
  bool has_happened = false;
  std::optional<double> estimate = {};  ///< of its time
  bool is_tangent = false;              ///< the estimate is Newton's, so it is right once it is close
  double slack = 0;                     ///< s, to which its time need only be known
};

struct Watch {
  std::function<Sign(const Snapshot&)> look;
  bool must_pass = true;  ///< the instant that is found must lie after the event, and not merely close to it
};

// Each borrows what it is given.

/// For the arrival of the resin at a sensor.
Watch watch_sensor(const Sensors& sensors, Index sensor);
/// For a vent's own pores being full.
Watch watch_vent(Index port);
/// For a port's `injected` volume reaching this one, which has the same sign.
Watch watch_volume(Index port, double volume);
/// For air being cut off from its vent.
Watch watch_air(const Air& air);
/// For the last front coming to a stop in a step from `start`.
Watch watch_standstill(const Mould& mould, const Conditions& conditions, const Snapshot& start);

struct Event {
  double time;
  Snapshot part;  ///< within the tolerance of that time
};

/// Collective. Finds an event between `start` and the trial `late`, in which it has happened, by repeating the step
/// with other lengths until its time is known to `tolerance` seconds.
Event locate_event(Stepper& stepper, const Snapshot& start, Snapshot late, const Watch& watch, double tolerance,
                   Purpose purpose);

}  // namespace sprue::infusion
