#include "physics/infusion/gate_control.hpp"

#include <algorithm>

namespace sprue::infusion {

GateControl::GateControl(const Case& setup)
    : setup_(setup), arrivals_(setup.sensors.size()), is_at_limit_(setup.gates.size()) {}

bool GateControl::has_fired(const Trigger& trigger, double time) const {
  return trigger.time ? *trigger.time <= time : arrivals_[trigger.sensor].has_value();
}

bool GateControl::is_open(const Gate& gate, double time) const {
  return (!gate.open || has_fired(*gate.open, time)) && !(gate.close && has_fired(*gate.close, time));
}

bool GateControl::is_trigger(Index sensor) const {
  return std::any_of(setup_.gates.begin(), setup_.gates.end(), [&](const Gate& gate) {
    return (gate.open && gate.open->sensor == sensor) || (gate.close && gate.close->sensor == sensor);
  });
}

std::vector<PortSetting> GateControl::settings(double time) const {
  std::vector<PortSetting> ports(setup_.gates.size() + setup_.vents.size(), {Drive::vent});
  for (Index g = 0; g < count_of(setup_.gates); ++g) {
    const Gate& gate = setup_.gates[g];
    if (!is_open(gate, time))
      ports[g] = {Drive::closed};
    else if (gate.flow_rate && !is_at_limit_[g])
      ports[g] = {Drive::pump, *gate.flow_rate};
    else
      ports[g] = {Drive::pressure, highest_pressure(g)};
  }
  return ports;
}

double GateControl::next_timed_change(double time) const {
  double next = forever;
  for (const Gate& gate : setup_.gates)
    for (const std::optional<Trigger>& trigger : {gate.open, gate.close})
      if (trigger && trigger->time && *trigger->time > time) next = std::min(next, *trigger->time);
  return next;
}

bool GateControl::opens_later(double time) const {
  return std::any_of(setup_.gates.begin(), setup_.gates.end(), [&](const Gate& gate) {
    return gate.open && gate.open->time && *gate.open->time > time && is_open(gate, *gate.open->time);
  });
}

double GateControl::highest_pressure(Index gate) const {
  return setup_.gates[gate].pressure.value_or(forever) - setup_.cavity_pressure;
}

bool GateControl::revise_limits(const Conditions& conditions, const Snapshot& part) {
  bool has_changed = false;
  for (Index g = 0; g < count_of(setup_.gates); ++g) {
    const Gate& gate = setup_.gates[g];
    if (!gate.flow_rate || conditions.ports[g].drive == Drive::closed) continue;
    const bool must_change = is_at_limit_[g] ? part.ports[g].flow_rate > *gate.flow_rate * (1 + margin())
                                             : part.ports[g].pressure > highest_pressure(g);
    if (must_change) is_at_limit_[g] = !is_at_limit_[g];
    has_changed = has_changed || must_change;
  }
  return has_changed;
}

}  // namespace sprue::infusion
