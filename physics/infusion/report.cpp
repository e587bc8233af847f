#include "physics/infusion/report.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "core/base/words.hpp"

namespace sprue::infusion {
namespace {

std::string describe(const Site& site, GlobalIndex nodes) {
  const std::string where =
      site.ball ? fmt::format(" within {} of {}", words::length(site.ball->radius), words::position(site.ball->centre))
                : "";
  return fmt::format("{}, on {}{}", site.name.name, words::count(nodes, "node"), where);
}

std::string describe(const Trigger& trigger, const Case& setup) {
  return trigger.time ? "at " + words::duration(*trigger.time)
                      : fmt::format("when {} is wet", setup.sensors[trigger.sensor].name);
}

std::string describe(const Gate& gate, GlobalIndex nodes, const Case& setup) {
  std::string line = fmt::format("Gate {}: ", describe(gate.site, nodes));
  if (gate.flow_rate) line += "pumps " + words::flow_rate(*gate.flow_rate);
  if (gate.pressure) line += (gate.flow_rate ? " up to " : "holds ") + words::pressure(*gate.pressure);
  if (gate.open) line += "; opens " + describe(*gate.open, setup);
  if (gate.close) line += "; closes " + describe(*gate.close, setup);
  return line + ".";
}

double injected_volume(const Outcome& outcome) {
  return std::accumulate(outcome.gates.begin(), outcome.gates.end(), 0.0,
                         [](double sum, const Outcome::Gate& gate) { return sum + gate.volume; });
}

double vented_volume(const Outcome& outcome) {
  return std::accumulate(outcome.vented.begin(), outcome.vented.end(), 0.0);
}

double filled_fraction(const Outcome& outcome) { return std::min(1.0, 1 - outcome.room_left / outcome.pore_volume); }

std::vector<std::string> headline(const Outcome& outcome) {
  const std::string filled = words::percent(filled_fraction(outcome));
  const std::string dry = fmt::format("{} is dry, centred on {}.", words::volume(outcome.room_left),
                                      words::position(outcome.centre_of_room));
  const std::string time = words::duration(outcome.fill_time.value_or(outcome.time));
  if (outcome.stopped_by == StoppedBy::end)
    return {fmt::format("After {} the part is {} full, and the time is up.", time, filled), dry};
  if (outcome.stopped_by == StoppedBy::stall)
    return {fmt::format("The part does not fill: the resin stops after {}, when it is {} full.", time, filled), dry,
            "No gate that feeds it is open, or the resin leaves the part before it gets there."};
  if (outcome.stopped_by == StoppedBy::failure)
    return {fmt::format("The run failed after {}, with the part {} full: {}.", time, filled, outcome.failure),
            "Leave solver.linear at its defaults or raise its max_iterations, and look for badly shaped cells."};
  if (!outcome.last_filled) return {fmt::format("The part fills in {}.", time)};
  return {fmt::format("The part fills in {}.", time),
          fmt::format("The resin arrives last at {}{}.", words::position(*outcome.last_filled),
                      outcome.vented.empty() ? ": a vent belongs there" : "")};
}

std::vector<std::string> tell(const Case& setup, const Outcome& outcome) {
  std::vector<std::string> lines = headline(outcome);
  if (outcome.stopped_by == StoppedBy::failure) return lines;
  std::string resin = words::volume(injected_volume(outcome)) + " of resin goes in";
  if (vented_volume(outcome) > 1e-6 * outcome.pore_volume)
    resin += fmt::format(", and {} leaves through the vents", words::volume(vented_volume(outcome)));
  lines.push_back(resin + ".");
  for (std::size_t g = 0; g < setup.gates.size(); ++g) {
    const Outcome::Gate& gate = outcome.gates[g];
    const std::string& name = setup.gates[g].site.name.name;
    if (setup.gates[g].flow_rate && gate.volume != 0)
      lines.push_back(fmt::format("Gate {} pumps {}, at up to {}.", name, words::volume(gate.volume),
                                  words::pressure(gate.peak_pressure)));
    else if (setup.gates.size() > 1)
      lines.push_back(fmt::format("Gate {} {} {}.", name, gate.volume < 0 ? "takes back" : "gives",
                                  words::volume(std::abs(gate.volume))));
  }
  for (std::size_t s = 0; s < setup.sensors.size(); ++s) {
    const std::optional<double>& arrival = outcome.sensors[s].arrival_time;
    lines.push_back(fmt::format("Sensor {} {}.", setup.sensors[s].name,
                                arrival ? "is wet after " + words::duration(*arrival) : "stays dry"));
  }
  return lines;
}

ResultValue name_of(StoppedBy cause) {
  if (cause == StoppedBy::failure) return {};
  return std::string(cause == StoppedBy::full ? "full" : cause == StoppedBy::end ? "end" : "stall");
}

}  // namespace

std::vector<std::string> describe_case(const Case& setup, double pore_volume,
                                       const std::vector<GlobalIndex>& port_nodes) {
  std::vector<std::string> lines{fmt::format("Resin of {} Pa s fills {} of pores, against air at {}.",
                                             words::number(setup.viscosity), words::volume(pore_volume),
                                             words::pressure(setup.cavity_pressure))};
  for (std::string& line : laminate::describe_structure(setup.structure)) lines.push_back(std::move(line));
  auto nodes = port_nodes.begin();
  for (const Gate& gate : setup.gates) lines.push_back(describe(gate, *nodes++, setup));
  for (const Site& vent : setup.vents) lines.push_back(fmt::format("Vent {}.", describe(vent, *nodes++)));
  if (setup.vents.empty()) lines.emplace_back("There are no vents, so air escapes everywhere.");
  for (const Sensor& sensor : setup.sensors)
    lines.push_back(fmt::format("Sensor {} at {}.", sensor.name, words::position(sensor.position)));
  lines.push_back(
      setup.end_time ? fmt::format("The run ends when the filling does, or after {}.", words::duration(*setup.end_time))
                     : "The run ends when the filling does.");
  return lines;
}

Results report(const Case& setup, Outcome outcome) {
  Results results;
  results.converged = outcome.stopped_by != StoppedBy::failure;
  results.story = tell(setup, outcome);
  results.set_number({"fill_time"}, outcome.fill_time);
  results.set({"stopped_by"}, name_of(outcome.stopped_by));
  results.set({"filled_fraction"}, filled_fraction(outcome));
  results.set({"pore_volume"}, outcome.pore_volume);
  results.set({"injected_volume"}, injected_volume(outcome));
  results.set({"vented_volume"}, vented_volume(outcome));
  results.set({"last_filled"}, outcome.last_filled ? ResultValue(*outcome.last_filled) : ResultValue());
  results.set({"dry_spots"}, std::vector<std::string>());
  for (std::size_t g = 0; g < setup.gates.size(); ++g) {
    const std::string& name = setup.gates[g].site.name.name;
    results.set({"gates", name, "pressure"}, outcome.gates[g].pressure);
    results.set({"gates", name, "flow_rate"}, outcome.gates[g].flow_rate);
    results.set({"gates", name, "volume"}, outcome.gates[g].volume);
    results.set({"gates", name, "peak_pressure"}, outcome.gates[g].peak_pressure);
  }
  for (std::size_t v = 0; v < setup.vents.size(); ++v)
    results.set({"vents", setup.vents[v].name.name, "volume"}, outcome.vented[v]);
  for (std::size_t s = 0; s < setup.sensors.size(); ++s) {
    results.set_number({"sensors", setup.sensors[s].name, "arrival_time"}, outcome.sensors[s].arrival_time);
    results.set({"sensors", setup.sensors[s].name, "pressure"}, outcome.sensors[s].pressure);
  }
  results.set({"solver", "steps"}, outcome.steps);
  results.set({"solver", "linear_solves"}, outcome.linear_solves);
  results.set({"solver", "linear_iterations"}, outcome.linear_iterations);
  results.set({"solver", "most_linear_iterations"}, outcome.most_linear_iterations);
  results.fields.push_back({"arrival_time", std::move(outcome.arrival_time)});
  results.fields.push_back({"fill", std::move(outcome.fill)});
  results.fields.push_back({"pressure", std::move(outcome.pressure)});
  return results;
}

}  // namespace sprue::infusion
