#include "physics/flow/report.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "physics/common/reporting.hpp"
#include "physics/flow/fit_report.hpp"

namespace sprue::flow {
namespace {

using Type = Boundary::Type;

std::optional<double> ratio(double amount, double whole) {
  return whole != 0 ? std::optional(amount / whole) : std::nullopt;
}

// An outlet, or a zone of one.
struct Stream {
  std::string name;
  double velocity = 0;  // its mean, m/s
  bool is_zone = false;
  std::optional<double> balance = {};  // that over the mean of all outlets
};

// How evenly the melt leaves.
struct Exit {
  std::vector<Stream> streams;
  std::optional<double> velocity;  // the mean of all outlets; none if nothing leaves on balance
  std::optional<double> imbalance;
  std::optional<double> draw_down;
};

Exit exit_of(const Case& setup, const Outcome& outcome) {
  Exit exit;
  double area = 0;
  double outflow = 0;
  double traffic = 0;
  for (std::size_t b = 0; b < setup.boundaries.size(); ++b) {
    const Boundary& boundary = setup.boundaries[b];
    const BoundaryFlow& flow = outcome.boundaries[b];
    traffic += std::abs(flow.flow_rate);
    if (boundary.type != Type::outlet) continue;
    area += flow.area;
    outflow += flow.flow_rate;
    exit.streams.push_back({boundary.group.name, flow.flow_rate / flow.area});
    for (std::size_t z = 0; z < boundary.zones.size(); ++z)
      exit.streams.push_back({boundary.zones[z].name, flow.zones[z].flow_rate / flow.zones[z].area, true});
  }
  // Where what enters by one outlet leaves by another, their sum is the iteration's error.
  if (!(std::abs(outflow) > 1e-4 * traffic)) return exit;
  const double velocity = outflow / area;
  double imbalance = 0;
  for (Stream& stream : exit.streams) {
    stream.balance = stream.velocity / velocity;
    imbalance = std::max(imbalance, std::abs(*stream.balance - 1));
  }
  exit.velocity = velocity;
  exit.imbalance = imbalance;
  if (setup.line_speed) exit.draw_down = *setup.line_speed / velocity;
  return exit;
}

// A sole outlet runs at the mean by definition.
std::vector<Stream> limbs_of(const Exit& exit) {
  const auto outlets =
      std::count_if(exit.streams.begin(), exit.streams.end(), [](const Stream& stream) { return !stream.is_zone; });
  return {exit.streams.begin() + (outlets == 1 ? 1 : 0), exit.streams.end()};
}

std::vector<std::string> tell_what_to_try(const Case& setup, const Ending& ending) {
  std::vector<std::string> lines = tell_failure(ending, setup.solver.limits, setup.time);
  lines.emplace_back(
      ending.kind == Ending::Kind::diverged
          ? "Look for badly shaped cells there, and check the units of the viscosity and the throughput."
          : "Raise solver.max_iterations or solver.tolerance. If history.csv shows that the residuals have "
            "stopped falling, look for badly shaped cells there.");
  if (setup.solver.algorithm == SolverSettings::Algorithm::simple)
    lines.emplace_back(ending.kind == Ending::Kind::diverged
                           ? "Try solver.algorithm: coupled, or lower solver.velocity.relaxation."
                           : "With solver.algorithm: coupled, far fewer iterations are needed.");
  if (ending.kind != Ending::Kind::diverged) return lines;
  const auto is_wall = [](const Boundary& boundary) { return boundary.type == Type::wall; };
  if (std::none_of(setup.boundaries.begin(), setup.boundaries.end(), is_wall))
    lines.emplace_back("No boundary is a wall, so nothing holds the melt back against a pressure or a body force.");
  const Rheology& viscosity = setup.fluid.viscosity;
  if (viscosity.model == Rheology::Model::power_law && std::isinf(viscosity.max))
    lines.emplace_back("A power law has no limit where the melt is at rest: give fluid.viscosity.max.");
  if (setup.fluid.thermal && viscosity.shift.model != TemperatureShift::Model::none)
    lines.emplace_back("Run it without the temperature_shift, to see whether the temperature is the cause.");
  lines.emplace_back(setup.time ? "A shorter time.step may help too."
                                : "A fast flow of a thin fluid may have no steady state: give time to follow it.");
  return lines;
}

void tell_inlets(const Case& setup, const Outcome& outcome, std::vector<std::string>& lines) {
  for (std::size_t b = 0; b < setup.boundaries.size(); ++b) {
    if (setup.boundaries[b].type != Type::inlet) continue;
    const BoundaryFlow& flow = outcome.boundaries[b];
    const double rate = std::abs(flow.flow_rate);
    lines.push_back(fmt::format("At {}, {} ({}) {} at {}.", setup.boundaries[b].group.name,
                                words::mass_flow(setup.fluid.density * rate), words::flow_rate(rate),
                                flow.flow_rate > 0 ? "leaves" : "enters", words::pressure(flow.mean_pressure)));
  }
}

void tell_exit(const Exit& exit, std::vector<std::string>& lines) {
  if (!exit.velocity) return;
  const std::string draw = exit.draw_down ? ", and the line draws it down by " + words::number(*exit.draw_down) : "";
  lines.push_back(fmt::format("The melt {} at {} on average{}.",
                              *exit.velocity > 0 ? "leaves" : "enters by the outlets",
                              words::speed(std::abs(*exit.velocity)), draw));
  for (const Stream& stream : limbs_of(exit)) {
    const double excess = stream.balance.value_or(1) - 1;
    const std::string verdict = std::abs(excess) < 5e-4 ? "which is the mean"
                                                        : fmt::format("{} too {}", words::percent(std::abs(excess)),
                                                                      excess > 0 ? "fast" : "slow");
    lines.push_back(fmt::format("  {} runs at {}, {}.", stream.name, words::speed(stream.velocity), verdict));
  }
}

void tell_walls(const Case& setup, const Outcome& outcome, std::vector<std::string>& lines) {
  for (std::size_t b = 0; b < setup.boundaries.size(); ++b) {
    const BoundaryFlow& flow = outcome.boundaries[b];
    if (setup.boundaries[b].type == Type::wall && flow.area > 0)
      lines.push_back(fmt::format("The shear stress on {} is from {} to {}.", setup.boundaries[b].group.name,
                                  words::stress(flow.shear_stress.min), words::stress(flow.shear_stress.max)));
  }
}

void tell_heating(const Case& setup, const Heating& heating, std::vector<std::string>& lines) {
  const std::string shear = setup.fluid.viscous_heating
                                ? fmt::format(", and shear heats it with {}", words::power(heating.energy.generated))
                                : "";
  lines.push_back(fmt::format("The melt is at {}{}.", tell_temperatures(heating.temperature), shear));
  for (std::size_t b = 0; b < setup.boundaries.size(); ++b) {
    const Boundary& boundary = setup.boundaries[b];
    const BoundaryHeat& heat = heating.boundaries[b];
    if (boundary.type == Type::outlet)
      lines.push_back(fmt::format("At {} its bulk temperature is {}.", boundary.group.name,
                                  words::temperature(heat.bulk_temperature)));
    else if (boundary.type == Type::wall && boundary.thermal.kind != ThermalCondition::Kind::insulated)
      lines.push_back(fmt::format("Wall {} {}.", boundary.group.name, tell_heat_flow(heat.heat_flow)));
  }
}

std::vector<std::string> tell(const Case& setup, const Outcome& outcome, const Exit& exit) {
  if (outcome.ending.kind != Ending::Kind::converged) return tell_what_to_try(setup, outcome.ending);
  std::vector<std::string> lines;
  tell_inlets(setup, outcome, lines);
  tell_exit(exit, lines);
  tell_walls(setup, outcome, lines);
  if (outcome.heating) tell_heating(setup, *outcome.heating, lines);
  for (std::size_t p = 0; p < setup.probes.size(); ++p) {
    const ProbeReading& reading = outcome.probes[p];
    lines.push_back(fmt::format("Probe {}: {} at {}{}.", setup.probes[p].name, words::speed(norm(reading.velocity)),
                                words::pressure(reading.pressure),
                                outcome.heating ? " and " + words::temperature(reading.temperature) : ""));
  }
  lines.push_back(tell_effort(outcome.ending, setup.time));
  return lines;
}

void report_boundary(const Boundary& boundary, const BoundaryFlow& flow, double density, Results& results) {
  const std::string& name = boundary.group.name;
  const bool has_faces = flow.area > 0;
  results.set({"boundaries", name, "area"}, flow.area);
  results.set({"boundaries", name, "flow_rate"}, flow.flow_rate);
  results.set({"boundaries", name, "mass_flow"}, density * flow.flow_rate);
  results.set_number({"boundaries", name, "mean_velocity"}, ratio(flow.flow_rate, flow.area));
  results.set({"boundaries", name, "mean_pressure"}, has_faces ? ResultValue(flow.mean_pressure) : ResultValue());
  results.set({"boundaries", name, "force"}, flow.force);
  if (boundary.type == Type::wall)
    report_spread({"boundaries", name}, "shear_stress", has_faces ? std::optional(flow.shear_stress) : std::nullopt,
                  results);
  for (std::size_t z = 0; z < boundary.zones.size(); ++z) {
    const std::string& zone = boundary.zones[z].name;
    results.set({"zones", zone, "area"}, flow.zones[z].area);
    results.set({"zones", zone, "flow_rate"}, flow.zones[z].flow_rate);
    results.set_number({"zones", zone, "mean_velocity"}, ratio(flow.zones[z].flow_rate, flow.zones[z].area));
  }
}

void report_heating(const Case& setup, const Heating& heating, Results& results) {
  for (std::size_t b = 0; b < setup.boundaries.size(); ++b) {
    const std::string& name = setup.boundaries[b].group.name;
    const BoundaryHeat& heat = heating.boundaries[b];
    const bool has_faces = heat.area > 0;
    results.set({"boundaries", name, "bulk_temperature"},
                has_faces ? ResultValue(heat.bulk_temperature) : ResultValue());
    results.set({"boundaries", name, "heat_flow"}, heat.heat_flow);
    report_spread({"boundaries", name}, "temperature", has_faces ? std::optional(heat.temperature) : std::nullopt,
                  results);
  }
  report_spread({}, "temperature", heating.temperature, results);
  report_energy(heating.energy, results);
}

void report_probe(const std::string& name, const ProbeReading& reading, bool has_energy, Results& results) {
  results.set({"probes", name, "velocity"}, reading.velocity);
  results.set({"probes", name, "pressure"}, reading.pressure);
  if (has_energy) results.set({"probes", name, "temperature"}, reading.temperature);
  results.set({"probes", name, "viscosity"}, reading.viscosity);
  results.set({"probes", name, "shear_rate"}, reading.shear_rate);
}

Plot plot_balance(const Exit& exit) {
  Plot plot{"Balance of the limbs", "", "Faster than the mean by (%)", {{"excess", Plot::Style::bars}}};
  for (const Stream& stream : limbs_of(exit)) {
    plot.categories.push_back(stream.name);
    plot.series.front().y.push_back(100 * (stream.balance.value_or(1) - 1));
  }
  return plot;
}

void highlight(const Case& setup, const Exit& exit, Results& results) {
  for (const Boundary& boundary : setup.boundaries) {
    const std::string& name = boundary.group.name;
    if (boundary.type == Type::inlet) {
      results.highlights.push_back(
          fmt::format("boundaries.{}.{}", name, boundary.pressure ? "mass_flow" : "mean_pressure"));
      results.marks.push_back({Mark::Kind::inlet, name, {}, name});
    }
    if (boundary.type == Type::outlet) results.marks.push_back({Mark::Kind::outlet, name, {}, name});
    for (const Zone& zone : boundary.zones) results.marks.push_back({Mark::Kind::zone, zone.name, zone.corners});
  }
  mark_probes(setup.probes, results);
  if (exit.streams.size() > 1) results.highlights.emplace_back("imbalance");
  if (exit.streams.size() > 1 && exit.velocity) results.plots.push_back(plot_balance(exit));
  if (setup.fluid.thermal) results.highlights.emplace_back("max_temperature");
}

}  // namespace

std::vector<CellField> named_fields(Fields fields, bool has_energy) {
  std::vector<CellField> all;
  all.push_back({"velocity", 3, std::move(fields.velocity)});
  all.push_back({"pressure", 1, std::move(fields.pressure)});
  if (has_energy) all.push_back({"temperature", 1, std::move(fields.temperature)});
  all.push_back({"viscosity", 1, std::move(fields.viscosity)});
  all.push_back({"shear_rate", 1, std::move(fields.shear_rate)});
  all.push_back({"wall_shear_stress", 1, std::move(fields.wall_shear_stress)});
  return all;
}

Results report(const Case& setup, Outcome outcome) {
  const Exit exit = exit_of(setup, outcome);
  const bool has_energy = outcome.heating.has_value();
  Results results;
  results.story = tell(setup, outcome, exit);
  for (const std::string& line : describe_fit(setup.fluid)) results.story.push_back(line);
  for (std::size_t b = 0; b < setup.boundaries.size(); ++b)
    report_boundary(setup.boundaries[b], outcome.boundaries[b], setup.fluid.density, results);
  for (const Stream& stream : exit.streams) results.set_number({"balance", stream.name}, stream.balance);
  results.set_number({"imbalance"}, exit.imbalance);
  results.set_number({"draw_down"}, exit.draw_down);
  for (std::size_t p = 0; p < setup.probes.size(); ++p)
    report_probe(setup.probes[p].name, outcome.probes[p], has_energy, results);
  results.set({"max_shear_rate"}, outcome.shear_rate.max);
  if (outcome.heating) report_heating(setup, *outcome.heating, results);
  results.set({"conservation", "mass"}, outcome.mass_error);
  report_fit(setup.fluid, results);
  report_ending(outcome.ending, results);
  highlight(setup, exit, results);
  results.cell_fields = named_fields(std::move(outcome.fields), has_energy);
  return results;
}

}  // namespace sprue::flow
