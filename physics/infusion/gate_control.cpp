#include "physics/infusion/gate_control.hpp"

namespace sprue::infusion {
namespace {

bool names(const std::vector<std::optional<Trigger>>& triggers, Index Trigger::*cause, Index which) {
  return std::any_of(triggers.begin(), triggers.end(),
                     [&](const std::optional<Trigger>& trigger) { return trigger && (*trigger).*cause == which; });
}

}  // namespace

GateControl::GateControl(const Case& setup)
    : setup_(setup),
      gates_(count_of(setup.gates)),
      opens_(setup.gates.size() + setup.vents.size()),
      closes_(opens_.size()),
      volume_times_(opens_.size()),
      arrivals_(setup.sensors.size()),
      vent_arrivals_(setup.vents.size()),
      is_at_limit_(setup.gates.size()) {
  for (Index port = 0; port < count_of(opens_); ++port) {
    if (port < gates_) opens_[port] = setup.gates[port].open;
    closes_[port] = port < gates_ ? setup.gates[port].close : setup.vents[port - gates_].close;
  }
}

// It is `forever` until its cause has come.
double GateControl::moment(const Trigger& trigger, Index port) const {
  if (trigger.time) return *trigger.time;
  const std::optional<double>& cause = trigger.sensor != none ? arrivals_[trigger.sensor]
                                       : trigger.vent != none ? vent_arrivals_[trigger.vent]
                                                              : volume_times_[port];
  return cause.value_or(forever) + trigger.delay;
}

double GateControl::opening(Index port) const { return moment(opens_[port].value_or(Trigger{0.0}), port); }

double GateControl::closing(Index port) const { return moment(closes_[port].value_or(Trigger{forever}), port); }

bool GateControl::waits_for_sensor(Index sensor) const {
  return names(opens_, &Trigger::sensor, sensor) || names(closes_, &Trigger::sensor, sensor);
}

bool GateControl::waits_for_vent(Index vent) const {
  return names(opens_, &Trigger::vent, vent) || names(closes_, &Trigger::vent, vent);
}

std::optional<double> GateControl::awaited_volume(Index port) const {
  const std::optional<double> volume = closes_[port].value_or(Trigger()).volume;
  if (!volume || volume_times_[port]) return {};
  return port < gates_ ? *volume : -*volume;
}

void GateControl::note_volumes(const Snapshot& part) {
  for (Index port = 0; port < count_of(closes_); ++port)
    if (const auto volume = awaited_volume(port); volume && part.ports[port].injected / *volume >= 1)
      volume_times_[port] = part.time;
}

std::vector<Drive> GateControl::drives(double time) const {
  std::vector<Drive> all(opens_.size(), Drive::closed);
  for (Index port = 0; port < count_of(all); ++port) {
    if (!is_open(port, time)) continue;
    if (port >= gates_)
      all[port] = setup_.vents[port - gates_].is_membrane ? Drive::membrane : Drive::vent;
    else if (setup_.gates[port].flow_rate && !is_at_limit_[port])
      all[port] = Drive::pump;
    else
      all[port] = setup_.gates[port].hose ? Drive::hose : Drive::pressure;
  }
  return all;
}

double GateControl::next_row(Index gate, double time) const {
  if (!is_open(gate, time)) return forever;
  const Gate& own = setup_.gates[gate];
  return std::min(own.pressure ? own.pressure->next_row(time) : forever,
                  own.flow_rate ? own.flow_rate->next_row(time) : forever);
}

double GateControl::next_timed_change(double time) const {
  double next = forever;
  for (Index port = 0; port < count_of(opens_); ++port)
    for (const double moment : {opening(port), closing(port), port < gates_ ? next_row(port, time) : forever})
      if (moment > time) next = std::min(next, moment);
  return next;
}

double GateControl::next_vent_volume(const Snapshot& part) const {
  double next = forever;
  for (Index port = gates_; port < count_of(opens_); ++port) {
    const PortState& vent = part.ports[port];
    if (const auto volume = awaited_volume(port); volume && vent.is_full && vent.flow_rate < -1e-6 * throughput(part))
      next = std::min(next, part.time + (*volume - vent.injected) / vent.flow_rate);
  }
  return next;
}

// Whatever closes may have been letting resin out, so it counts as long as a gate is open afterwards.
bool GateControl::changes_later(const Snapshot& part) const {
  const auto is_fed_at = [&](double time) {
    for (Index gate = 0; gate < gates_; ++gate)
      if (time > part.time && is_open(gate, time)) return true;
    return false;
  };
  for (Index port = 0; port < count_of(opens_); ++port)
    if (is_fed_at(opening(port)) || is_fed_at(closing(port)) || (port < gates_ && next_row(port, part.time) < forever))
      return true;
  return is_fed_at(next_vent_volume(part));
}

double GateControl::source_pressure(Index gate, Drive drive, const Snapshot& part) const {
  const Gate& own = setup_.gates[gate];
  if (drive != Drive::pump) return own.pressure.value()(part.time);
  const PortState& port = part.ports[gate];
  const double in_hose = own.hose ? port.flow_rate * setup_.resin.fresh_viscosity() / own.hose->conductance() : 0;
  return setup_.base_pressure() + (port.pressure + in_hose) / part.fluidity;
}

bool GateControl::is_past_limit(Index pump, const Snapshot& part) const {
  const std::optional<Schedule>& limit = setup_.gates[pump].pressure;
  if (!limit) return false;
  const double highest = (*limit)(part.time);
  return source_pressure(pump, Drive::pump, part) > highest + margin() * std::abs(highest - setup_.base_pressure());
}

bool GateControl::revise_limits(const Conditions& conditions, const Snapshot& part) {
  bool has_changed = false;
  for (Index g = 0; g < gates_; ++g) {
    const std::optional<Schedule>& rate = setup_.gates[g].flow_rate;
    if (!rate || conditions.drives[g] == Drive::closed) continue;
    const bool is_at_limit = conditions.drives[g] == Drive::pump
                                 ? is_past_limit(g, part)
                                 : part.ports[g].flow_rate <= (*rate)(part.time) + margin() * rate->highest();
    has_changed = has_changed || is_at_limit != is_at_limit_[g];
    is_at_limit_[g] = is_at_limit;
  }
  return has_changed;
}

}  // namespace sprue::infusion
