#include "physics/infusion/report.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "core/base/words.hpp"

namespace sprue::infusion {
namespace {

constexpr std::size_t most_spots_told = 5;

template <class Item>
double total_volume(const std::vector<Item>& items) {
  return std::accumulate(items.begin(), items.end(), 0.0,
                         [](double sum, const Item& item) { return sum + item.volume; });
}

// What a gate takes back is of no use to the others.
double volume_to_mix(const Case& setup, const Outcome& outcome) {
  double volume = 0;
  for (std::size_t g = 0; g < setup.gates.size(); ++g)
    volume += std::max(outcome.gates[g].volume, 0.0) + setup.gates[g].hose.value_or(Hose()).volume();
  return volume;
}

double filled_fraction(const Outcome& outcome) { return std::min(1.0, 1 - outcome.room_left / outcome.pore_volume); }

double imbalance(const Outcome& outcome) {
  const double in_part = outcome.pore_volume - outcome.room_left + outcome.swell;
  return std::abs(total_volume(outcome.gates) - total_volume(outcome.vents) - in_part) / outcome.pore_volume;
}

bool is_dry_beyond_spots(const Outcome& outcome) {
  return outcome.room_left - total_volume(outcome.dry_spots) > 1e-5 * outcome.pore_volume;
}

// By its own clock, resin that came later has longer, and what came first may have left.
std::string time_to_spare(const Case& setup, const Outcome& outcome) {
  const double spare = setup.resin.gel_time.value_or(0) - outcome.fill_time.value_or(outcome.time);
  if (spare <= 0) return "";
  return fmt::format(", with {}{} to spare before gel", setup.resin.clock == Resin::Clock::injection ? "at least " : "",
                     words::duration(spare));
}

std::string headline(const Case& setup, const Outcome& outcome) {
  const std::string filled = words::percent(filled_fraction(outcome));
  const std::string time = words::duration(outcome.fill_time.value_or(outcome.time));
  if (outcome.stopped_by == StoppedBy::full)
    return fmt::format("The part fills in {}{}.", time, time_to_spare(setup, outcome));
  if (outcome.stopped_by == StoppedBy::end)
    return fmt::format("After {} the part is {} full, and the time is up.", words::duration(outcome.time), filled);
  if (outcome.stopped_by == StoppedBy::gel)
    return fmt::format("The part does not fill: the resin gels after {}, when it is {} full.",
                       words::duration(outcome.time), filled);
  if (outcome.stopped_by == StoppedBy::failure)
    return fmt::format("The run failed after {}, with the part {} full: {}.", time, filled, outcome.failure);
  if (!outcome.dry_spots.empty() && !is_dry_beyond_spots(outcome))
    return fmt::format("The part does not fill: it traps air in {} of {}{}. The rest is full after {}{}.",
                       words::count(count_of(outcome.dry_spots), "dry spot"),
                       words::volume(total_volume(outcome.dry_spots)), outcome.dry_spots.size() > 1 ? " in all" : "",
                       time, time_to_spare(setup, outcome));
  return fmt::format("The part does not fill: the resin stops after {}, when it is {} full.", time, filled);
}

void tell_of_dry_places(const Case& setup, const Outcome& outcome, std::vector<std::string>& lines) {
  if (outcome.centre_of_room && is_dry_beyond_spots(outcome)) {
    lines.push_back(fmt::format("{} is dry, centred on {}.", words::volume(outcome.room_left),
                                words::position(*outcome.centre_of_room)));
    if (outcome.stopped_by == StoppedBy::stall)
      lines.push_back(fmt::format("No gate that feeds it is open, {}or the resin leaves the part before it gets there.",
                                  norm(setup.gravity) > 0 ? "the pressure cannot lift the resin so high, " : ""));
  }
  const std::vector<Outcome::DrySpot>& spots = outcome.dry_spots;
  for (std::size_t k = 0; k < std::min(spots.size(), most_spots_told); ++k)
    lines.push_back(fmt::format("A dry spot of {} at {} is cut off after {}, and ends at {}{}.",
                                words::volume(spots[k].volume), words::position(spots[k].centre),
                                words::duration(spots[k].trapped_at), words::pressure(spots[k].pressure),
                                k == 0 ? ": a vent belongs there" : ""));
  if (spots.size() > most_spots_told)
    lines.push_back(fmt::format("The summary lists {} more.", spots.size() - most_spots_told));
  if (outcome.stopped_by == StoppedBy::full && outcome.last_filled)
    lines.push_back(fmt::format("The resin arrives last at {}{}.", words::position(*outcome.last_filled),
                                setup.vents.empty() ? ": a vent belongs there" : ""));
}

void tell_of_resin(const Case& setup, const Outcome& outcome, std::vector<std::string>& lines) {
  std::string line = words::volume(total_volume(outcome.gates)) + " of resin goes in";
  if (total_volume(outcome.vents) > 1e-6 * outcome.pore_volume)
    line += fmt::format(", and {} leaves through the vents", words::volume(total_volume(outcome.vents)));
  lines.push_back(line + ".");
  if (setup.resin.density)
    lines.push_back(fmt::format("Mix {} kg, which includes what fills the lines and hoses.",
                                words::number(*setup.resin.density * volume_to_mix(setup, outcome))));
  if (outcome.thickness)
    lines.push_back(fmt::format("The laminate ends {} to {} thick.", words::length(outcome.thickness->min),
                                words::length(outcome.thickness->max)));
}

void tell_of_ports(const Case& setup, const Outcome& outcome, std::vector<std::string>& lines) {
  for (std::size_t g = 0; g < setup.gates.size(); ++g) {
    const Outcome::Gate& gate = outcome.gates[g];
    const std::string& name = setup.gates[g].site.name.name;
    if (setup.gates[g].flow_rate && gate.volume > 0)
      lines.push_back(fmt::format("Gate {} pumps {}, at up to {}.", name, words::volume(gate.volume),
                                  words::pressure(gate.peak_pressure)));
    else if (setup.gates.size() > 1)
      lines.push_back(fmt::format("Gate {} {} {}.", name, gate.volume < 0 ? "takes back" : "gives",
                                  words::volume(std::abs(gate.volume))));
  }
  const auto tell_arrival = [&](const char* kind, const std::string& name, const std::optional<double>& time) {
    lines.push_back(
        fmt::format("{} {} {}.", kind, name, time ? "is wet after " + words::duration(*time) : "stays dry"));
  };
  for (std::size_t v = 0; v < setup.vents.size(); ++v)
    if (!setup.vents[v].is_membrane) tell_arrival("Vent", setup.vents[v].site.name.name, outcome.vents[v].arrival_time);
  for (std::size_t s = 0; s < setup.sensors.size(); ++s)
    tell_arrival("Sensor", setup.sensors[s].name, outcome.sensors[s].arrival_time);
}

std::vector<std::string> tell(const Case& setup, const Outcome& outcome) {
  if (outcome.stopped_by == StoppedBy::failure)
    return {headline(setup, outcome),
            "Leave solver.linear at its defaults or raise its max_iterations, and look for badly shaped cells."};
  std::vector<std::string> lines{headline(setup, outcome)};
  tell_of_dry_places(setup, outcome, lines);
  tell_of_resin(setup, outcome, lines);
  tell_of_ports(setup, outcome, lines);
  return lines;
}

ResultValue name_of(StoppedBy cause) {
  if (cause == StoppedBy::failure) return {};
  if (cause == StoppedBy::gel) return std::string("gel");
  return std::string(cause == StoppedBy::full ? "full" : cause == StoppedBy::end ? "end" : "stall");
}

ResultValue position_or_null(const std::optional<Vec3>& position) {
  return position ? ResultValue(*position) : ResultValue();
}

void report_part(const Case& setup, const Outcome& outcome, Results& results) {
  results.set_number({"fill_time"}, outcome.fill_time);
  results.set({"stopped_by"}, name_of(outcome.stopped_by));
  results.set({"filled_fraction"}, filled_fraction(outcome));
  results.set({"pore_volume"}, outcome.pore_volume);
  results.set({"injected_volume"}, total_volume(outcome.gates));
  results.set({"vented_volume"}, total_volume(outcome.vents));
  const double to_mix = volume_to_mix(setup, outcome);
  results.set({"resin_volume"}, to_mix);
  results.set({"resin_mass"}, setup.resin.density ? ResultValue(*setup.resin.density * to_mix) : ResultValue());
  results.set({"clamp_force"}, outcome.clamp_force);
  results.set({"last_filled"}, position_or_null(outcome.last_filled));
  results.set({"dry_volume"}, outcome.centre_of_room ? outcome.room_left : 0.0);
  results.set({"dry_center"}, position_or_null(outcome.centre_of_room));
  results.set({"dry_spots"}, std::vector<std::string>());
  for (std::size_t k = 0; k < outcome.dry_spots.size(); ++k) {
    const Outcome::DrySpot& spot = outcome.dry_spots[k];
    const std::string place = std::to_string(k);
    results.set({"dry_spots", place, "center"}, spot.centre);
    results.set({"dry_spots", place, "volume"}, spot.volume);
    results.set({"dry_spots", place, "pressure"}, spot.pressure);
    results.set({"dry_spots", place, "trapped_at"}, spot.trapped_at);
  }
  if (outcome.thickness) {
    results.set({"swell_volume"}, outcome.swell);
    results.set({"min_thickness"}, outcome.thickness->min);
    results.set({"max_thickness"}, outcome.thickness->max);
  }
  results.set({"conservation", "resin"}, imbalance(outcome));
}

void report_ports(const Case& setup, const Outcome& outcome, Results& results) {
  for (std::size_t g = 0; g < setup.gates.size(); ++g) {
    const std::string& name = setup.gates[g].site.name.name;
    results.set({"gates", name, "pressure"}, outcome.gates[g].pressure);
    results.set({"gates", name, "flow_rate"}, outcome.gates[g].flow_rate);
    results.set({"gates", name, "volume"}, outcome.gates[g].volume);
    results.set({"gates", name, "peak_pressure"}, outcome.gates[g].peak_pressure);
  }
  for (std::size_t v = 0; v < setup.vents.size(); ++v) {
    const std::string& name = setup.vents[v].site.name.name;
    results.set_number({"vents", name, "arrival_time"}, outcome.vents[v].arrival_time);
    results.set({"vents", name, "volume"}, outcome.vents[v].volume);
  }
  for (std::size_t s = 0; s < setup.sensors.size(); ++s) {
    results.set_number({"sensors", setup.sensors[s].name, "arrival_time"}, outcome.sensors[s].arrival_time);
    results.set({"sensors", setup.sensors[s].name, "pressure"}, outcome.sensors[s].pressure);
  }
}

Mark mark_of(Mark::Kind kind, const Site& site) {
  return site.ball ? Mark{kind, site.name.name, {site.ball->centre}} : Mark{kind, site.name.name, {}, site.name.name};
}

void add_marks(const Case& setup, const Outcome& outcome, std::vector<Mark>& marks) {
  for (const laminate::Channel& channel : setup.structure.channels)
    marks.push_back({Mark::Kind::channel, channel.name.name, {}, channel.lines().name});
  for (const Gate& gate : setup.gates) marks.push_back(mark_of(Mark::Kind::gate, gate.site));
  for (const Vent& vent : setup.vents) marks.push_back(mark_of(Mark::Kind::vent, vent.site));
  for (const Sensor& sensor : setup.sensors) marks.push_back({Mark::Kind::sensor, sensor.name, {sensor.position}});
  for (const Outcome::DrySpot& spot : outcome.dry_spots)
    marks.push_back({Mark::Kind::dry_spot, words::volume(spot.volume), {spot.centre}});
}

}  // namespace

Results report(const Case& setup, Outcome outcome) {
  Results results;
  results.converged = outcome.stopped_by != StoppedBy::failure;
  results.story = tell(setup, outcome);
  report_part(setup, outcome, results);
  report_ports(setup, outcome, results);
  results.set({"solver", "steps"}, outcome.steps);
  results.set({"solver", "linear_solves"}, outcome.linear_solves);
  results.set({"solver", "linear_iterations"}, outcome.linear_iterations);
  results.set({"solver", "most_linear_iterations"}, outcome.most_linear_iterations);
  results.highlights = {"fill_time", "filled_fraction", "dry_spots.length", "resin_volume"};
  results.defects = {
      {"dry_spot", !outcome.dry_spots.empty()},
      {"short_shot", outcome.stopped_by != StoppedBy::full && is_dry_beyond_spots(outcome), "fill_time"}};
  add_marks(setup, outcome, results.marks);
  results.time = outcome.time;
  results.fields = std::move(outcome.fields);
  return results;
}

}  // namespace sprue::infusion
