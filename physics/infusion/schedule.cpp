#include "physics/infusion/schedule.hpp"

#include <algorithm>
#include <limits>

namespace sprue::infusion {
namespace {

bool has_fired(const Trigger& trigger, double time, const ArrivalTimes& arrivals) {
  return trigger.time ? *trigger.time <= time : arrivals[trigger.sensor].has_value();
}

}  // namespace

bool is_open(const Gate& gate, double time, const ArrivalTimes& arrivals) {
  return (!gate.open || has_fired(*gate.open, time, arrivals)) &&
         !(gate.close && has_fired(*gate.close, time, arrivals));
}

double next_timed_change(const std::vector<Gate>& gates, double time) {
  double next = std::numeric_limits<double>::infinity();
  for (const Gate& gate : gates)
    for (const std::optional<Trigger>& trigger : {gate.open, gate.close})
      if (trigger && trigger->time && *trigger->time > time) next = std::min(next, *trigger->time);
  return next;
}

bool opens_later(const std::vector<Gate>& gates, double time, const ArrivalTimes& arrivals) {
  return std::any_of(gates.begin(), gates.end(), [&](const Gate& gate) {
    return gate.open && gate.open->time && *gate.open->time > time && is_open(gate, *gate.open->time, arrivals);
  });
}

bool is_trigger(const std::vector<Gate>& gates, Index sensor) {
  return std::any_of(gates.begin(), gates.end(), [&](const Gate& gate) {
    return (gate.open && gate.open->sensor == sensor) || (gate.close && gate.close->sensor == sensor);
  });
}

}  // namespace sprue::infusion
