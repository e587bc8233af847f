#include "physics/infusion/port_deck.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "physics/common/deck_rules.hpp"

namespace sprue::infusion {
namespace {

std::optional<double> read_snap(const Entry& entry) {
  return entry["snap"].boolean() ? std::optional(0.0) : std::nullopt;
}

Site read_site(const Entry& entry) {
  if (entry["at"].given() != entry["radius"].given())
    throw InputError(entry.place(),
                     entry["at"].given() ? "it has 'at' but no 'radius'" : "it has a 'radius' but no 'at'",
                     "Give both to place it by position, or neither to place it on the group of its name.");
  Site site{{entry.name(), entry.place()}};
  if (entry["snap"].boolean() && !entry["at"].given())
    throw InputError(entry["snap"].place(), "only a position can be snapped", "Add 'at' and 'radius', or take it out.");
  if (entry["at"].given()) site.ball = Ball{entry["at"].vec3(), entry["radius"].number(), read_snap(entry)};
  return site;
}

// A sensor comes before a vent of the same name.
Trigger when_wet(const Entry& name, const std::vector<Sensor>& sensors, const std::vector<Vent>& vents) {
  std::vector<std::string> names;
  for (const Sensor& sensor : sensors) {
    if (sensor.name == name.text()) return {{}, count_of(names)};
    names.push_back(sensor.name);
  }
  for (Index vent = 0; vent < count_of(vents); ++vent) {
    const std::string& own = vents[vent].site.name.name;
    if (own == name.text() && vents[vent].is_membrane)
      throw InputError(name.place(), fmt::format("'{}' is a membrane, which no resin enters", own),
                       "Put a sensor there, and name that.");
    if (own == name.text()) return {{}, none, vent};
    if (!vents[vent].is_membrane) names.push_back(own);
  }
  throw InputError(name.place(), fmt::format("there is no sensor '{}', nor such a vent", name.text()),
                   names.empty() ? "Add it under sensors, with its position."
                                 : fmt::format("Name {}, or add it under sensors.", words::list(names, "or")));
}

std::optional<Trigger> read_trigger(const Entry& entry, const std::vector<Sensor>& sensors,
                                    const std::vector<Vent>& vents) {
  if (!entry.given()) return {};
  const std::vector<std::string> keys = entry.given_keys();
  const auto has = [&](const char* key) { return std::count(keys.begin(), keys.end(), key); };
  if (has("at") + has("when_wet") + has("volume") != 1)
    throw InputError(entry.place(), "it needs exactly one of 'at' and 'when_wet', or to close, 'volume'",
                     "Write {at: 60 s}, {when_wet: SENSOR} or {volume: 2 L}.");
  if (has("at") > 0 && has("delay") > 0)
    throw InputError(entry["delay"].place(), "a time has no delay", "Add it to the time.");
  if (has("at") > 0) return Trigger{entry["at"].number()};
  Trigger trigger = has("volume") > 0 ? Trigger{{}, none, none, entry["volume"].number()}
                                      : when_wet(entry["when_wet"], sensors, vents);
  trigger.delay = entry["delay"].number_if_given().value_or(0);
  return trigger;
}

void refuse_closing_before_opening(const std::optional<Trigger>& opens, const std::optional<Trigger>& close,
                                   const Place& place, const char* subject) {
  if (!close) return;
  const Trigger open = opens.value_or(Trigger{0.0});
  const bool is_too_early = close->time && *close->time <= open.time.value_or(open.delay);
  const bool has_same_cause = !open.time && open.sensor == close->sensor && open.vent == close->vent;
  if (is_too_early || (has_same_cause && close->delay <= open.delay))
    throw InputError(place, fmt::format("the {} closes no later than it opens, so it would never be open", subject),
                     "Close it later, or take it out of the deck.");
}

void check_drive(const Entry& entry, const Case& setup) {
  const bool is_pump = entry["flow_rate"].given();
  if (entry["pressure"].given() == is_pump)
    throw InputError(entry.place(),
                     is_pump ? "it has both a pressure and a flow_rate" : "it has neither a pressure nor a flow_rate",
                     "Give one of them. For a pump with a limit, give flow_rate and max_pressure.");
  if (!is_pump && entry["max_pressure"].given())
    throw InputError(entry["max_pressure"].place(), "only a gate with a flow_rate has a limit",
                     "Take it out, or give flow_rate in place of pressure.");
  if (entry["height"].given() && (is_pump || norm(setup.gravity) == 0))
    throw InputError(entry["height"].place(),
                     is_pump ? "a pump has no bucket" : "the height of a bucket does nothing without gravity",
                     is_pump ? "Take it out." : "Add gravity: [0, 0, -9.81] and resin.density, or take it out.");
}

// Under gravity, resin runs down from a gate whatever its pressure.
void check_pressure(const Schedule& pressure, const Place& place, const Case& setup) {
  double air = setup.vents.empty() ? setup.cavity_pressure : forever;
  for (const Vent& vent : setup.vents) air = std::min(air, vent.pressure);
  if (norm(setup.gravity) > 0) return;
  if (pressure.highest() <= air)
    throw InputError(place,
                     fmt::format("{} is not above the air in the mould, at {}, so no resin would enter",
                                 words::pressure(pressure.highest()), words::pressure(air)),
                     "Pressures are absolute. Raise the gate's, or lower cavity_pressure and the vents'.");
}

Gate read_gate(const Entry& entry, const Case& setup) {
  check_drive(entry, setup);
  Gate gate{read_site(entry)};
  if (entry["flow_rate"].given()) gate.flow_rate = read_schedule(entry["flow_rate"]);
  if (gate.flow_rate && gate.flow_rate->highest() == 0)
    throw InputError(entry["flow_rate"].place(), "it is 0 at all times", "Give the flow that the pump delivers.");
  if (const Entry pressure = entry[gate.flow_rate ? "max_pressure" : "pressure"]; pressure.given()) {
    gate.pressure = read_schedule(pressure);
    check_pressure(*gate.pressure, pressure.place(), setup);
  }
  if (!gate.pressure && setup.can_trap_air()) gate.pressure = Schedule::constant(crushing_pressure);
  gate.open = read_trigger(entry["open"], setup.sensors, setup.vents);
  gate.close = read_trigger(entry["close"], setup.sensors, setup.vents);
  refuse_closing_before_opening(gate.open, gate.close, entry["close"].place(), "gate");
  if (entry["hose"].given()) gate.hose = Hose{entry["hose"]["length"].number(), entry["hose"]["diameter"].number()};
  gate.height = entry["height"].number_if_given();
  return gate;
}

}  // namespace

Schedule read_schedule(const Entry& entry) {
  if (!entry.is_table()) return Schedule::constant(entry.number());
  Schedule schedule;
  for (const std::vector<Entry>& row : entry["table"].rows()) {
    const double time = row[0].number();
    if (!schedule.rows.empty() && time <= schedule.rows.back().time)
      throw InputError(row[0].place(),
                       fmt::format("the table runs backwards: {} is not after the {} of the row before",
                                   words::duration(time), words::duration(schedule.rows.back().time)),
                       "Put the rows in order of time. A bare number is in seconds.");
    schedule.rows.push_back({time, row[1].number()});
  }
  return schedule;
}

std::vector<Sensor> read_sensors(const Entry& sensors) {
  std::vector<Sensor> all;
  for (const Entry& entry : sensors.entries())
    all.push_back({entry.name(), (entry.is_table() ? entry["at"] : entry).vec3(), entry.place(), read_snap(entry)});
  return all;
}

std::vector<Vent> read_vents(const Entry& vents, const Case& setup) {
  const std::vector<Entry> entries = vents.entries();
  std::vector<Vent> all;
  all.reserve(entries.size());
  for (const Entry& entry : entries)
    all.push_back({read_site(entry),
                   entry["pressure"].number_if_given().value_or(setup.cavity_pressure),
                   {},
                   entry["membrane"].boolean()});
  for (std::size_t v = 0; v < all.size(); ++v) {
    const std::optional<Trigger> close = read_trigger(entries[v]["close"], setup.sensors, all);
    refuse_closing_before_opening({}, close, entries[v]["close"].place(), "vent");
    if (all[v].is_membrane && close && close->volume)
      throw InputError(entries[v]["close"]["volume"].place(), "no resin passes a membrane",
                       "Close it at a time, or by a sensor.");
    all[v].close = close;
  }
  return all;
}

std::vector<Gate> read_gates(const Entry& gates, const Case& setup) {
  std::vector<Gate> all;
  for (const Entry& entry : gates.entries()) all.push_back(read_gate(entry, setup));
  if (std::all_of(all.begin(), all.end(), [](const Gate& gate) { return gate.open && !gate.open->time; }))
    throw InputError(gates.place(), "every gate waits for a sensor, so no resin would ever enter",
                     "Let one gate be open from the start, or open it at a time.");
  return all;
}

}  // namespace sprue::infusion
