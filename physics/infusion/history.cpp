#include "physics/infusion/history.hpp"

#include <algorithm>

#include "core/base/words.hpp"
#include "physics/infusion/heads.hpp"

namespace sprue::infusion {
namespace {

// Each row costs a step, so more than this would look like a hang.
constexpr double most_rows = 1e6;

// A gate at a pressure gives the most while its neighbours are still dry.
double highest_flow_rate(const Case& setup, const Mould& mould, Index port) {
  const Gate& gate = setup.gates[port];
  if (gate.flow_rate) return gate.flow_rate->highest();
  const Out<double> pressure("sprue::infusion::first_pressure", mould.layout().size());
  const auto held = uninitialized<double>("sprue::infusion::gate_pressure", mould.ports.nodes(port).size());
  set_all(held, gate.pressure.value().highest() - setup.base_pressure());
  scatter(held, mould.ports.nodes(port), pressure);
  mould.layout().update_ghosts(pressure);
  return mould.ports.outflows(mould.conductance(), pressure)[port];
}

}  // namespace

void refuse_endless_history(const Case& setup, const Mould& mould) {
  if (!setup.history_step) return;
  double room = mould.reachable_volume;
  double flow_rate = 0;
  double last_closing = 0;
  for (Index port = 0; port < count_of(setup.gates); ++port) {
    const std::optional<Trigger>& close = setup.gates[port].close;
    room -= mould.port_volumes[port];
    flow_rate += highest_flow_rate(setup, mould, port);
    last_closing = std::max(last_closing, close ? close->time.value_or(forever) : forever);
  }
  const double shortest_run = std::min({room / flow_rate, last_closing, setup.last_time()});
  if (shortest_run > most_rows * *setup.history_step)
    throw InputError(
        setup.history_step_place,
        "rows every " + words::duration(*setup.history_step) + " would be more than a million",
        "Choose a longer step, or leave it out: it only spaces the history, and the results do not depend on it.");
}

History::History(const Case& setup, const Mould& mould, const Sensors& sensors, Recorder& recorder)
    : setup_(setup), mould_(mould), sensors_(sensors), recorder_(recorder) {
  std::vector<std::string> columns{"time", "filled_fraction"};
  for (const Gate& gate : setup.gates) columns.push_back(gate.site.name.name + ".pressure");
  for (const Sensor& sensor : setup.sensors) columns.push_back(sensor.name + ".pressure");
  for (const Gate& gate : setup.gates) columns.push_back(gate.site.name.name + ".flow_rate");
  recorder.begin_history(columns);
}

double History::next_row_time() const {
  return setup_.history_step && recorder_.wants_course() ? static_cast<double>(rows_) * *setup_.history_step : forever;
}

void History::after_step(const Snapshot& part) {
  if (!setup_.history_step)
    at_end(part);
  else if (has_come(next_row_time(), part.time))
    write(part);
}

void History::at_end(const Snapshot& part) {
  if (!has_come(part.time, last_time_)) write(part);
}

void History::write(const Snapshot& part) {
  const std::size_t gates = setup_.gates.size();
  std::vector<double> row{part.time, std::min(1.0, 1 - part.room_left / mould_.volume)};
  const std::vector<double> pressures = gate_pressures(setup_, mould_, part);
  row.insert(row.end(), pressures.begin(), pressures.end());
  for (const Reading& reading : sensors_.read(part)) row.push_back(setup_.base_pressure() + reading.shown_pressure);
  for (std::size_t gate = 0; gate < gates; ++gate) row.push_back(part.ports[gate].flow_rate);
  recorder_.add_row(row);
  last_time_ = part.time;
  ++rows_;
}

}  // namespace sprue::infusion
