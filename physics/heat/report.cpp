#include "physics/heat/report.hpp"

#include <utility>

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "physics/common/reporting.hpp"

namespace sprue::heat {
namespace {

std::string heat_source(double value) { return words::number(value) + " W/m³"; }

std::string describe(const Region& region) {
  std::string line = fmt::format("Region {}: {}", region.group.name, describe_material(region.material));
  if (region.material.density > 0) line += fmt::format("; density {} kg/m³", words::number(region.material.density));
  if (norm(region.velocity) > 0) line += "; moves at " + describe_velocity(region.velocity);
  if (!region.source.is_constant() || region.source({}) != 0)
    line += "; heated by " + describe_value(region.source, heat_source);
  return line + ".";
}

bool holds_nothing(const Spread& spread) { return spread.min > spread.max; }

std::string tell(const Boundary& boundary, const BoundaryHeat& heat) {
  const std::string& name = boundary.group.name;
  if (boundary.is_outlet)
    return fmt::format("At {} the material leaves at {}.", name, tell_temperatures(heat.temperature));
  if (boundary.condition.kind == ThermalCondition::Kind::insulated)
    return fmt::format("Boundary {} is at {}.", name, tell_temperatures(heat.temperature));
  return fmt::format("Boundary {} {}, and is at {}.", name, tell_heat_flow(heat.heat_flow),
                     tell_temperatures(heat.temperature));
}

std::vector<std::string> tell_what_to_try(const Case& setup, const Ending& ending) {
  std::vector<std::string> lines = tell_failure(ending, setup.limits, setup.time);
  lines.emplace_back(
      ending.kind == Ending::Kind::diverged
          ? "Look for badly shaped cells there, for steps in the tables of properties, and for wrong units."
          : "Raise solver.max_iterations or solver.tolerance. If the error has stopped falling, look for "
            "badly shaped cells there.");
  if (setup.time) lines.emplace_back("A shorter time.step may help too.");
  return lines;
}

std::vector<std::string> tell(const Case& setup, const Outcome& outcome) {
  if (outcome.ending.kind != Ending::Kind::converged) return tell_what_to_try(setup, outcome.ending);
  std::vector<std::string> lines;
  for (std::size_t r = 0; r < setup.regions.size(); ++r)
    if (!holds_nothing(outcome.region_temperatures[r]))
      lines.push_back(fmt::format("Region {} is at {}.", setup.regions[r].group.name,
                                  tell_temperatures(outcome.region_temperatures[r])));
  for (std::size_t b = 0; b < setup.boundaries.size(); ++b)
    if (outcome.boundaries[b].area > 0) lines.push_back(tell(setup.boundaries[b], outcome.boundaries[b]));
  for (std::size_t c = 0; c < setup.contacts.size(); ++c)
    lines.push_back(fmt::format("Contact {} passes {}.", setup.contacts[c].group.name,
                                words::power(outcome.contact_heat_flows[c])));
  for (std::size_t p = 0; p < setup.probes.size(); ++p)
    lines.push_back(
        fmt::format("Probe {} is at {}.", setup.probes[p].name, words::temperature(outcome.probe_temperatures[p])));
  lines.push_back(tell_effort(outcome.ending, setup.time));
  return lines;
}

void highlight(const Case& setup, Results& results) {
  for (const Boundary& boundary : setup.boundaries)
    if (boundary.is_outlet) {
      const std::string& name = boundary.group.name;
      results.highlights.push_back(fmt::format("boundaries.{}.mean_temperature", name));
      results.marks.push_back({Mark::Kind::outlet, name, {}, name});
    }
  for (const Region& region : setup.regions)
    results.highlights.push_back(fmt::format("regions.{}.max_temperature", region.group.name));
  mark_probes(setup.probes, results);
}

}  // namespace

std::vector<std::string> describe_case(const Case& setup) {
  const std::vector<std::string> controls = describe_controls(setup.probes, setup.time, setup.limits);
  std::vector<std::string> lines;
  lines.reserve(setup.regions.size() + setup.contacts.size() + setup.boundaries.size() + controls.size() + 2);
  for (const Region& region : setup.regions) lines.push_back(describe(region));
  for (const Contact& contact : setup.contacts)
    lines.push_back(fmt::format("Contact {}: {} W/(m² K).", contact.group.name, words::number(contact.coefficient)));
  for (const Boundary& boundary : setup.boundaries)
    lines.push_back(fmt::format("Boundary {}: {}.", boundary.group.name,
                                boundary.is_outlet ? "an outlet" : describe_condition(boundary.condition)));
  if (default_label(setup.groups().boundaries) == none) lines.emplace_back("Any other boundary is insulated.");
  if (setup.time)
    lines.push_back(
        fmt::format("The temperature starts at {}.", describe_value(setup.initial_temperature, words::temperature)));
  lines.insert(lines.end(), controls.begin(), controls.end());
  return lines;
}

Results report(const Case& setup, Outcome outcome) {
  Results results;
  results.story = tell(setup, outcome);
  for (std::size_t r = 0; r < setup.regions.size(); ++r) {
    const Spread& spread = outcome.region_temperatures[r];
    report_spread({"regions", setup.regions[r].group.name}, "temperature",
                  holds_nothing(spread) ? std::nullopt : std::optional(spread), results);
  }
  for (std::size_t b = 0; b < setup.boundaries.size(); ++b) {
    const std::string& name = setup.boundaries[b].group.name;
    const BoundaryHeat& heat = outcome.boundaries[b];
    results.set({"boundaries", name, "area"}, heat.area);
    results.set({"boundaries", name, "heat_flow"}, heat.heat_flow);
    report_spread({"boundaries", name}, "temperature", heat.area > 0 ? std::optional(heat.temperature) : std::nullopt,
                  results);
  }
  for (std::size_t c = 0; c < setup.contacts.size(); ++c)
    results.set({"contacts", setup.contacts[c].group.name, "heat_flow"}, outcome.contact_heat_flows[c]);
  for (std::size_t p = 0; p < setup.probes.size(); ++p)
    results.set({"probes", setup.probes[p].name, "temperature"}, outcome.probe_temperatures[p]);
  report_energy(outcome.energy, results);
  report_ending(outcome.ending, results);
  highlight(setup, results);
  results.cell_fields = std::move(outcome.fields);
  return results;
}

}  // namespace sprue::heat
