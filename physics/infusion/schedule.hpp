#pragma once

// Which gates are open follows from the time and from the sensors' arrival times alone.

#include <optional>
#include <vector>

#include "physics/infusion/case.hpp"

namespace sprue::infusion {

using ArrivalTimes = std::vector<std::optional<double>>;

bool is_open(const Gate& gate, double time, const ArrivalTimes& arrivals);

/// The first time after `time` at which a gate is set to open or close; infinity if there is none.
double next_timed_change(const std::vector<Gate>& gates, double time);

/// Whether a gate is set to open at a later time, and has not been closed beforehand.
bool opens_later(const std::vector<Gate>& gates, double time, const ArrivalTimes& arrivals);

/// Whether a gate opens or closes by this sensor.
bool is_trigger(const std::vector<Gate>& gates, Index sensor);

}  // namespace sprue::infusion
