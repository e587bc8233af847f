#include "physics/infusion/case.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/words.hpp"

namespace sprue::infusion {
namespace {

Site read_site(const Entry& entry) {
  if (entry["at"].given() != entry["radius"].given())
    throw InputError(entry.place(),
                     entry["at"].given() ? "it has 'at' but no 'radius'" : "it has a 'radius' but no 'at'",
                     "Give both to place it by position, or neither to place it on the group of its name.");
  Site site{{entry.name(), entry.place()}};
  if (entry["at"].given()) site.ball = Ball{entry["at"].vec3(), entry["radius"].number()};
  return site;
}

Index find_sensor(const Entry& name, const std::vector<Sensor>& sensors) {
  std::vector<std::string> names;
  for (const Sensor& sensor : sensors) {
    if (sensor.name == name.text()) return count_of(names);
    names.push_back(sensor.name);
  }
  throw InputError(name.place(), fmt::format("there is no sensor '{}'", name.text()),
                   names.empty() ? "Add it under sensors, with its position."
                                 : fmt::format("Name {}, or add it under sensors.", words::list(names, "or")));
}

std::optional<Trigger> read_trigger(const Entry& entry, const std::vector<Sensor>& sensors) {
  if (!entry.given()) return {};
  if (entry["at"].given() == entry["when_wet"].given())
    throw InputError(entry.place(), "it needs exactly one of 'at' and 'when_wet'",
                     "Write {at: 60 s} or {when_wet: SENSOR}.");
  if (entry["at"].given()) return Trigger{entry["at"].number()};
  return Trigger{{}, find_sensor(entry["when_wet"], sensors)};
}

void refuse_closing_before_opening(const Gate& gate, const Place& close) {
  if (!gate.close) return;
  const Trigger open = gate.open.value_or(Trigger{0.0});
  const bool is_too_early = gate.close->time && *gate.close->time <= open.time.value_or(0);
  if (is_too_early || (open.sensor != none && open.sensor == gate.close->sensor))
    throw InputError(close, "the gate closes no later than it opens, so it would never be open",
                     "Close it later, or take it out of the deck.");
}

Gate read_gate(const Entry& entry, const Case& setup) {
  const bool is_pump = entry["flow_rate"].given();
  if (entry["pressure"].given() == is_pump)
    throw InputError(entry.place(),
                     is_pump ? "it has both a pressure and a flow_rate" : "it has neither a pressure nor a flow_rate",
                     "Give one of them. For a pump with a limit, give flow_rate and max_pressure.");
  if (!is_pump && entry["max_pressure"].given())
    throw InputError(entry["max_pressure"].place(), "only a gate with a flow_rate has a limit",
                     "Take it out, or give flow_rate in place of pressure.");

  const Entry pressure = entry[is_pump ? "max_pressure" : "pressure"];
  if (pressure.given() && pressure.number() <= setup.cavity_pressure)
    throw InputError(pressure.place(),
                     fmt::format("{} is not above the cavity pressure of {}, so no resin would enter",
                                 words::pressure(pressure.number()), words::pressure(setup.cavity_pressure)),
                     "Pressures are absolute. Raise the gate's, or lower cavity_pressure.");

  Gate gate{read_site(entry), pressure.number_if_given(), entry["flow_rate"].number_if_given(),
            read_trigger(entry["open"], setup.sensors), read_trigger(entry["close"], setup.sensors)};
  refuse_closing_before_opening(gate, entry["close"].place());
  return gate;
}

void warn_of_air(const Case& setup, bool has_cavity_pressure, Log& log) {
  if (setup.vents.empty()) return;
  if (setup.cavity_pressure > 0)
    log.warn(
        "Pockets of trapped air are not modelled: a region that the resin cuts off from the vents fills as if its air "
        "could escape, and no dry spot is reported.");
  else if (!has_cavity_pressure)
    log.warn(
        "The deck has vents but no cavity_pressure, so the mould is taken to hold a perfect vacuum. Give "
        "cavity_pressure: 0 if that is meant.");
}

void warn_of_low_pressures(const Case& setup, Log& log) {
  constexpr double lowest_likely = 100;  // Pa
  for (const Gate& gate : setup.gates)
    if (gate.pressure && *gate.pressure < lowest_likely)
      log.warn(
          fmt::format("{} is at {}, which is next to nothing. A bare number is in Pa: write the unit, as in 2 bar.",
                      to_string(gate.site.name.place), words::pressure(*gate.pressure)));
}

void warn_of_shared_names(const Case& setup, Log& log) {
  for (const Gate& gate : setup.gates)
    for (const Sensor& sensor : setup.sensors)
      if (sensor.name == gate.site.name.name)
        log.warn(
            fmt::format("A gate and a sensor are both called '{}'. Of the history's two columns of that name, the "
                        "gate's is the first.",
                        sensor.name));
}

}  // namespace

Case read_case(const Entry& deck, Log& log) {
  Case setup;
  setup.viscosity = deck["resin"]["viscosity"].number();
  setup.cavity_pressure = deck["cavity_pressure"].number();
  setup.history_step = deck["time"]["step"].number_if_given();
  setup.history_step_place = deck["time"]["step"].place();
  setup.end_time = deck["time"]["end"].number_if_given();
  setup.front = deck["solver"]["front"].text() == "layer" ? Front::layer : Front::spill;
  setup.solver = linalg::read_settings(deck["solver"]["linear"]);
  for (const Entry& entry : deck["sensors"].entries())
    setup.sensors.push_back({entry.name(), entry.vec3(), entry.place()});
  setup.structure = laminate::read_structure(deck, setup.cavity_pressure, log);
  for (const Entry& entry : deck["gates"].entries()) setup.gates.push_back(read_gate(entry, setup));
  for (const Entry& entry : deck["vents"].entries()) setup.vents.push_back(read_site(entry));

  if (std::all_of(setup.gates.begin(), setup.gates.end(),
                  [](const Gate& gate) { return gate.open && !gate.open->time; }))
    throw InputError(deck["gates"].place(), "every gate waits for a sensor, so no resin would ever enter",
                     "Let one gate be open from the start, or open it at a time.");
  warn_of_air(setup, deck["cavity_pressure"].given(), log);
  warn_of_low_pressures(setup, log);
  warn_of_shared_names(setup, log);
  return setup;
}

}  // namespace sprue::infusion
