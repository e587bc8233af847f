#include "physics/infusion/fill.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/base/words.hpp"
#include "physics/infusion/arrivals.hpp"
#include "physics/infusion/events.hpp"
#include "physics/infusion/history.hpp"
#include "physics/infusion/schedule.hpp"

namespace sprue::infusion {
namespace {

constexpr double forever = std::numeric_limits<double>::infinity();

// A step has no error of its own. These shares of the pore volume keep the arrival field accurate, to the last corner.
constexpr double longest_step = 0.05;
constexpr double shortest_step = 0.004;

// How closely events are located, as shares of the time since the last gate event.
constexpr double trigger_tolerance = 1e-7;  // every later result depends on it
constexpr double sensor_tolerance = 3e-4;   // Newton's last step is added to it
constexpr double limit_tolerance = 2e-4;    // the flow is continuous across the switch, so its error is squared

// Sensors this close to their arrival when a gate event falls arrive with it, as those of a symmetric part should.
constexpr double simultaneous_fill = 1e-4;

constexpr double worrying_debt = 0.05;  // of the resin

class Filling {
 public:
  Filling(const Case& setup, const Mould& mould, const Sensors& sensors, Recorder& recorder, Log& log)
      : setup_(setup),
        mould_(mould),
        sensors_(sensors),
        log_(log),
        history_(setup, mould, sensors, recorder),
        stepper_(mould, setup.front, setup.solver),
        now_(stepper_.dry_part()),
        arrivals_(setup.sensors.size()),
        is_at_limit_(setup.gates.size()),
        peak_pressures_(setup.gates.size()),
        arrival_field_(uninitialized<double>("sprue::infusion::arrival_time", mould.layout().size())) {
    set_all(arrival_field_, std::numeric_limits<double>::quiet_NaN());
  }

  Outcome run() {
    Outcome outcome;
    try {
      switch_gates();
      history_.after_step(now_);
      while (!is_over() && now_.time < setup_.end_time.value_or(forever)) {
        take_step();
        history_.after_step(now_);
        log_.progress("Filling: " + words::percent(1 - now_.room_left / mould_.volume) + " after " +
                      words::duration(now_.time));
      }
      outcome.stopped_by = !is_over() ? StoppedBy::end : is_full() ? StoppedBy::full : StoppedBy::stall;
      if (is_over()) outcome.fill_time = moved_until_;
    } catch (const NotConverged& failure) {
      outcome.stopped_by = StoppedBy::failure;
      outcome.failure = failure.what();
    }
    history_.at_end(now_);
    log_.end_progress();
    measure(outcome);
    return outcome;
  }

 private:
  bool is_full() const { return now_.room_left <= negligible_room * mould_.volume; }

  bool has_filled_sealed_circuit() const {
    const std::vector<SealedCircuit>& sealed = stepper_.conditions().sealed;
    return std::any_of(sealed.begin(), sealed.end(),
                       [&](const SealedCircuit& circuit) { return circuit.full_at <= now_.time; });
  }

  bool is_over() const {
    if (is_full() && (!is_moving(now_) || has_filled_sealed_circuit())) return true;
    return !is_moving(now_) && !opens_later(setup_.gates, now_.time, arrivals_);
  }

  // Beside a vent that bleeds, rounding can leave a trace of flow into a node that will never fill.
  static bool is_moving(const Snapshot& part) {
    double throughput = 0;
    for (const PortState& port : part.ports) throughput += std::abs(port.flow_rate);
    return part.front_flow > 1e-13 * throughput;
  }

  // Above the cavity pressure.
  double held_pressure(const Gate& gate) const { return gate.pressure.value() - setup_.cavity_pressure; }

  std::vector<PortSetting> wanted_settings() const {
    std::vector<PortSetting> settings(mould_.ports.size(), {Drive::vent});
    for (std::size_t g = 0; g < setup_.gates.size(); ++g) {
      const Gate& gate = setup_.gates[g];
      if (!is_open(gate, now_.time, arrivals_))
        settings[g] = {Drive::closed};
      else if (gate.flow_rate && !is_at_limit_[g])
        settings[g] = {Drive::pump, *gate.flow_rate};
      else
        settings[g] = {Drive::pressure, held_pressure(gate)};
    }
    return settings;
  }

  // Between gate events pressures only rise, so only here can a pump come back from its limit. True if any changed.
  bool revise_limits(const Snapshot& part) {
    bool has_changed = false;
    for (std::size_t g = 0; g < setup_.gates.size(); ++g) {
      const Gate& gate = setup_.gates[g];
      if (!gate.flow_rate || !gate.pressure || stepper_.conditions().ports[g].drive == Drive::closed) continue;
      const bool must_change = is_at_limit_[g] ? part.ports[g].flow_rate > *gate.flow_rate * (1 + 1e-6)
                                               : part.ports[g].pressure > held_pressure(gate);
      if (must_change) is_at_limit_[g] = !is_at_limit_[g];
      has_changed = has_changed || must_change;
    }
    return has_changed;
  }

  // A gate that opens may wet a sensor, which may open another.
  void switch_gates() {
    do {
      Snapshot switched = stepper_.switch_to(settings_ = wanted_settings(), now_);
      for (std::size_t round = 0; round <= 2 * setup_.gates.size() && revise_limits(switched); ++round)
        switched = stepper_.switch_to(settings_ = wanted_settings(), now_);
      accept(switched);
      const std::vector<Reading> readings = sensors_.read(now_);
      for (std::size_t s = 0; s < readings.size(); ++s)
        if (!arrivals_[s] && readings[s].fill >= arrival_fill - simultaneous_fill) arrivals_[s] = now_.time;
    } while (wanted_settings() != settings_);
    switched_at_ = now_.time;
  }

  double next_step_end() const {
    double fixed = std::min(
        {history_.next_row_time(), next_timed_change(setup_.gates, now_.time), setup_.end_time.value_or(forever)});
    for (const SealedCircuit& circuit : stepper_.conditions().sealed) fixed = std::min(fixed, circuit.full_at);
    if (!is_moving(now_)) return fixed;

    const double reachable = mould_.reachable_volume;
    const double room = now_.room_left - (mould_.volume - reachable);
    double step = std::clamp(room / 2, shortest_step * reachable, longest_step * reachable) / now_.front_flow;
    step = std::min(step, setup_.end_time.value_or(forever) / 10);
    // Stepping far past the end of the fill would cost digits when the step is wound back to it.
    if (now_.time > switched_at_) step = std::min(step, 5 * now_.time);
    step = std::max(step, 1e-12 * now_.time);
    return now_.time + 1.2 * step >= fixed ? fixed : now_.time + step;
  }

  Event locate(const Snapshot& late, const Watch& watch, double tolerance) {
    return locate_event(stepper_, now_, late, watch, tolerance * (late.time - switched_at_));
  }

  // Cuts a step short at the first event that changes a gate. False if there is none.
  bool cut_at_gate_event(Snapshot& end, Index& sensor) {
    bool is_cut = false;
    const auto cut_at = [&](const Watch& watch, double tolerance, Index watched_sensor) {
      if (!watch(end).has_happened) return;
      end = locate(end, watch, tolerance).part;
      sensor = watched_sensor;
      is_cut = true;
    };
    for (Index s = 0; s < count_of(arrivals_); ++s)
      if (!arrivals_[s] && is_trigger(setup_.gates, s)) cut_at(watch_sensor(sensors_, s), trigger_tolerance, s);
    for (const Index pump : stepper_.conditions().pumps)
      if (setup_.gates[pump].pressure)
        cut_at(watch_pump(pump, held_pressure(setup_.gates[pump])), limit_tolerance, none);
    return is_cut;
  }

  void take_step() {
    Snapshot end = stepper_.advance(now_, next_step_end());
    if (is_moving(now_) && !is_moving(end))
      if (const auto last = find_last_filled(mould_, stepper_.conditions(), now_, end))
        end = stepper_.rewind(now_, end, last->time);

    Index trigger = none;
    const bool is_cut = cut_at_gate_event(end, trigger);
    if (trigger != none) arrivals_[trigger] = end.time;
    const std::vector<Reading> readings = sensors_.read(end);
    for (Index s = 0; s < count_of(arrivals_); ++s)
      if (!arrivals_[s] && readings[s].fill >= arrival_fill)
        arrivals_[s] = locate(end, watch_sensor(sensors_, s), sensor_tolerance).time;

    if (is_moving(now_)) moved_until_ = end.time;
    accept(end);
    ++steps_;
    if (is_full() && is_over()) return;
    if (is_cut || has_filled_sealed_circuit() || wanted_settings() != settings_) switch_gates();
  }

  void accept(const Snapshot& end) {
    record_arrivals(mould_, now_, end, arrival_field_);
    const std::optional<LastFilled> last = find_last_filled(mould_, stepper_.conditions(), now_, end);
    if (last && last->position) last_filled_ = last->position;
    now_ = end;
    if (has_filled_sealed_circuit()) return;  // its last node takes all the flow, at a pressure without meaning
    for (std::size_t g = 0; g < setup_.gates.size(); ++g) {
      if (stepper_.conditions().ports[g].drive == Drive::closed) continue;
      const double limit = setup_.gates[g].pressure ? held_pressure(setup_.gates[g]) : forever;
      peak_pressures_[g] = std::max(peak_pressures_[g], std::min(now_.ports[g].pressure, limit));
    }
    const double resin = mould_.volume - now_.room_left;
    if (resin > 0.1 * mould_.volume || now_.time == setup_.end_time)
      worst_debt_ = std::max(worst_debt_, now_.debt / resin);
  }

  void measure(Outcome& outcome) const {
    const double air = setup_.cavity_pressure;
    outcome.time = now_.time;
    outcome.pore_volume = mould_.volume;
    outcome.room_left = now_.room_left;
    if (!is_full()) outcome.centre_of_room = centre_of_room(mould_, now_);
    outcome.last_filled = last_filled_;
    for (std::size_t k = 0; k < now_.ports.size(); ++k) {
      const PortState& port = now_.ports[k];
      if (k < setup_.gates.size())
        outcome.gates.push_back({air + port.pressure, port.flow_rate, port.injected, air + peak_pressures_[k]});
      else
        outcome.vented.push_back(std::max(0.0, -port.room));
    }
    const std::vector<Reading> readings = sensors_.read(now_);
    for (std::size_t s = 0; s < readings.size(); ++s)
      outcome.sensors.push_back({arrivals_[s], air + readings[s].pressure});

    outcome.steps = steps_;
    outcome.linear_solves = stepper_.effort().solves;
    outcome.linear_iterations = stepper_.effort().iterations;
    outcome.most_linear_iterations = stepper_.effort().most_iterations;

    const auto absolute = uninitialized<double>("sprue::infusion::absolute_pressure", now_.pressure.size());
    set_all(absolute, air);
    combine(1, now_.pressure, 1, absolute);
    outcome.arrival_time = to_host(arrival_field_);
    outcome.fill = to_host(fill_factors(mould_, now_));
    outcome.pressure = to_host(absolute);
    if (worst_debt_ > worrying_debt)
      log_.warn(
          "The cells suit the fabric's anisotropy badly: ahead of the front the fill factor went negative, by up to " +
          words::percent(worst_debt_) +
          " of the resin. The fill time is little affected, but arrival times may be off by several per cent. Use "
          "cells that are aligned with the fabric, or finer ones.");
  }

  const Case& setup_;
  const Mould& mould_;
  const Sensors& sensors_;
  Log& log_;
  History history_;
  Stepper stepper_;

  Snapshot now_;
  ArrivalTimes arrivals_;
  std::vector<bool> is_at_limit_;
  std::vector<PortSetting> settings_;
  double switched_at_ = 0;
  double moved_until_ = 0;

  std::vector<double> peak_pressures_;
  Out<double> arrival_field_;
  std::optional<Vec3> last_filled_;
  double worst_debt_ = 0;
  std::int64_t steps_ = 0;
};

}  // namespace

Outcome fill(const Case& setup, const Mould& mould, const Sensors& sensors, Recorder& recorder, Log& log) {
  return Filling(setup, mould, sensors, recorder, log).run();
}

}  // namespace sprue::infusion
