#include "physics/infusion/describe.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"

namespace sprue::infusion {
namespace {

std::string describe(const Schedule& value, std::string (*in_words)(double)) {
  if (value.is_constant()) return in_words(value.lowest());
  return fmt::format("{} to {} by a table", in_words(value.lowest()), in_words(value.highest()));
}

std::string describe(const Site& site, GlobalIndex nodes) {
  const std::string where =
      site.ball ? fmt::format(" within {} of {}", words::length(site.ball->radius), words::position(site.ball->centre))
                : "";
  return fmt::format("{}, on {}{}", site.name.name, words::count(nodes, "node"), where);
}

std::string describe(const Trigger& trigger, const Case& setup) {
  if (trigger.time) return "at " + words::duration(*trigger.time);
  const std::string when = trigger.delay > 0 ? words::duration(trigger.delay) + " after" : "when";
  if (trigger.volume) return fmt::format("{} {} has passed", when, words::volume(*trigger.volume));
  return fmt::format(
      "{} {} is wet", when,
      trigger.sensor != none ? setup.sensors[trigger.sensor].name : setup.vents[trigger.vent].site.name.name);
}

std::string describe(const Gate& gate, GlobalIndex nodes, const Case& setup) {
  std::string line = fmt::format("Gate {}: ", describe(gate.site, nodes));
  if (gate.flow_rate) line += "pumps " + describe(*gate.flow_rate, words::flow_rate);
  if (gate.pressure) line += (gate.flow_rate ? " up to " : "holds ") + describe(*gate.pressure, words::pressure);
  if (gate.height) line += " at a height of " + words::length(*gate.height);
  if (gate.hose)
    line += fmt::format(", through {} of hose with a bore of {}", words::length(gate.hose->length),
                        words::length(gate.hose->diameter));
  if (gate.open) line += "; opens " + describe(*gate.open, setup);
  if (gate.close) line += "; closes " + describe(*gate.close, setup);
  return line + ".";
}

std::string describe(const Vent& vent, GlobalIndex nodes, const Case& setup) {
  return fmt::format("Vent {}: holds {}{}{}.", describe(vent.site, nodes), words::pressure(vent.pressure),
                     vent.is_membrane ? ", and passes only air" : "",
                     vent.close ? "; closes " + describe(*vent.close, setup) : "");
}

std::string viscosity(double value) { return words::number(value) + " Pa s"; }

void describe_resin(const Case& setup, double pore_volume, std::vector<std::string>& lines) {
  const Resin& resin = setup.resin;
  lines.push_back(fmt::format("Resin of {} fills {} of pores, against air at {}.", describe(resin.viscosity, viscosity),
                              words::volume(pore_volume), words::pressure(setup.cavity_pressure)));
  if (resin.gel_time) lines.push_back(fmt::format("It gels after {}.", words::duration(*resin.gel_time)));
  if (resin.clock == Resin::Clock::injection) lines.emplace_back("Its age counts from when it passes a gate.");
  if (norm(setup.gravity) > 0)
    lines.push_back(
        fmt::format("Its weight takes {} for each metre that it climbs.", words::pressure(norm(setup.weight()))));
}

}  // namespace

std::vector<std::string> describe_case(const Case& setup, double pore_volume,
                                       const std::vector<GlobalIndex>& port_nodes) {
  std::vector<std::string> lines;
  describe_resin(setup, pore_volume, lines);
  for (std::string& line : laminate::describe_structure(setup.structure)) lines.push_back(std::move(line));
  auto nodes = port_nodes.begin();
  for (const Gate& gate : setup.gates) lines.push_back(describe(gate, *nodes++, setup));
  for (const Vent& vent : setup.vents) lines.push_back(describe(vent, *nodes++, setup));
  if (setup.vents.empty()) lines.emplace_back("There are no vents, so air escapes everywhere.");
  for (const Sensor& sensor : setup.sensors)
    lines.push_back(fmt::format("Sensor {} at {}.", sensor.name, words::position(sensor.position)));
  lines.push_back(
      setup.end_time ? fmt::format("The run ends when the filling does, or after {}.", words::duration(*setup.end_time))
                     : "The run ends when the filling does.");
  return lines;
}

}  // namespace sprue::infusion
