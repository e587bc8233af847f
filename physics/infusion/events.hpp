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
};

using Watch = std::function<Sign(const Snapshot&)>;

/// For the arrival of the resin at a sensor.
Watch watch_sensor(const Sensors& sensors, Index sensor);
/// For a pump's pressure passing `limit`, above the cavity's. It rises in steps, node by node, and gives no estimate.
Watch watch_pump(Index port, double limit);

struct Event {
  double time;
  Snapshot part;  ///< within the tolerance of that time
};

/// Collective. Finds an event between `start` and the trial `late`, in which it has happened, by repeating the step
/// with other lengths until its time is known to `tolerance` seconds.
Event locate_event(Stepper& stepper, const Snapshot& start, Snapshot late, const Watch& watch, double tolerance);

}  // namespace sprue::infusion
