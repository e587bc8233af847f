#include "physics/infusion/history.hpp"

#include <algorithm>
#include <limits>

#include "core/base/words.hpp"

namespace sprue::infusion {
namespace {

// Each row costs a step, so more than this would look like a hang.
constexpr double most_rows = 1e6;

}  // namespace

History::History(const Case& setup, const Mould& mould, const Sensors& sensors, Recorder& recorder)
    : setup_(setup), mould_(mould), sensors_(sensors), recorder_(recorder) {
  std::vector<std::string> columns{"time", "filled_fraction"};
  for (const Gate& gate : setup.gates) columns.push_back(gate.site.name.name + ".pressure");
  for (const Sensor& sensor : setup.sensors) columns.push_back(sensor.name + ".pressure");
  for (const Gate& gate : setup.gates) columns.push_back(gate.site.name.name + ".flow_rate");
  recorder.begin_history(columns);
}

double History::next_row_time() const {
  return setup_.history_step ? static_cast<double>(rows_) * *setup_.history_step
                             : std::numeric_limits<double>::infinity();
}

void History::after_step(const Snapshot& part) {
  if (!setup_.history_step) return at_end(part);
  if (part.time < next_row_time() * (1 - 1e-12)) return;
  write(part);
  // The time that the next half of the room would take at the present rate. Only another gate could shorten it much.
  const double room = part.room_left - (mould_.volume - mould_.reachable_volume);
  double horizon =
      part.front_flow > 0 && room > mould_.reachable_volume / 2 ? part.time + room / 2 / part.front_flow : part.time;
  for (const Gate& gate : setup_.gates)
    if (gate.open && !(gate.open->time && *gate.open->time <= part.time))
      horizon = std::min(horizon, gate.open->time.value_or(part.time));
  if (std::min(horizon, setup_.end_time.value_or(horizon)) > most_rows * *setup_.history_step)
    throw InputError(
        setup_.history_step_place,
        "rows every " + words::duration(*setup_.history_step) + " would be more than a million",
        "Choose a longer step, or leave it out: it only spaces the history, and the results do not depend on it.");
}

void History::at_end(const Snapshot& part) {
  if (part.time > last_time_) write(part);
}

void History::write(const Snapshot& part) {
  const std::size_t gates = setup_.gates.size();
  std::vector<double> row{part.time, 1 - part.room_left / mould_.volume};
  for (std::size_t gate = 0; gate < gates; ++gate) row.push_back(setup_.cavity_pressure + part.ports[gate].pressure);
  for (const Reading& reading : sensors_.read(part)) row.push_back(setup_.cavity_pressure + reading.pressure);
  for (std::size_t gate = 0; gate < gates; ++gate) row.push_back(part.ports[gate].flow_rate);
  recorder_.add_row(row);
  last_time_ = part.time;
  ++rows_;
}

}  // namespace sprue::infusion
