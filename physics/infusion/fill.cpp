#include "physics/infusion/fill.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/base/words.hpp"
#include "physics/infusion/arrivals.hpp"
#include "physics/infusion/drains.hpp"
#include "physics/infusion/events.hpp"
#include "physics/infusion/gate_control.hpp"
#include "physics/infusion/history.hpp"

namespace sprue::infusion {
namespace {

// A step has no error of its own. These shares of the pore volume keep the arrival field accurate, to the last corner.
constexpr double longest_step = 0.05;
constexpr double shortest_step = 0.004;

// How closely events are located, as shares of the time since the last gate event.
constexpr double trigger_tolerance = 1e-7;  // every later result depends on it
constexpr double sensor_tolerance = 3e-4;   // Newton's last step is added to it
constexpr double limit_tolerance = 2e-4;    // the flow is continuous across the switch, so its error is squared

// Sensors this close to their arrival when a gate event falls arrive with it, as those of a symmetric part should.
constexpr double simultaneous_fill = 1e-4;

constexpr double worrying_debt = 0.05;       // of the resin
constexpr double worrying_smoothing = 0.05;  // of the time, spent after the first drain was stopped

class Filling {
 public:
  Filling(const Case& setup, Mould& mould, const Sensors& sensors, Recorder& recorder, Log& log)
      : setup_(setup),
        mould_(mould),
        sensors_(sensors),
        log_(log),
        history_(setup, mould, sensors, recorder),
        stepper_(mould, setup.front, setup.solver),
        now_(stepper_.dry_part()),
        gates_(setup),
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
      outcome.stopped_by = is_full() ? StoppedBy::full : is_over() ? StoppedBy::stall : StoppedBy::end;
      if (outcome.stopped_by != StoppedBy::end) outcome.fill_time = moved_until_;
    } catch (const NotConverged& failure) {
      outcome.stopped_by = StoppedBy::failure;
      outcome.failure = failure.what();
    }
    history_.at_end(now_);
    log_.end_progress();
    warn_of_cells();
    measure(outcome);
    return outcome;
  }

 private:
  bool is_full() const { return now_.room_left <= negligible_room * mould_.volume; }

  bool fills_sealed_circuit(const Snapshot& part) const {
    const std::vector<SealedCircuit>& sealed = stepper_.conditions().sealed;
    return std::any_of(sealed.begin(), sealed.end(),
                       [&](const SealedCircuit& circuit) { return has_come(circuit.full_at, part.time); });
  }

  bool is_over() const {
    if (is_full() && (!is_moving(now_) || fills_sealed_circuit(now_))) return true;
    return !is_moving(now_) && !gates_.opens_later(now_.time);
  }

  bool has_stopped_drains(const Snapshot& part) {
    if (!stop_drains(mould_, stepper_.conditions(), part)) return false;
    smoothed_from_ = std::min(smoothed_from_, now_.time);
    return true;
  }

  // This instant, under the gates' present settings.
  Snapshot switched() {
    settings_ = gates_.settings(now_.time);
    Snapshot part = stepper_.switch_to(settings_, now_);
    while (has_stopped_drains(part)) part = stepper_.switch_to(settings_, now_);
    return part;
  }

  // Between gate events pressures only rise, so only here can a pump come back from its limit. A gate that opens may
  // wet a sensor, which may open another.
  void switch_gates() {
    do {
      Snapshot part = switched();
      for (std::size_t round = 0; round <= 2 * setup_.gates.size() && gates_.revise_limits(stepper_.conditions(), part);
           ++round)
        part = switched();
      accept(part);
      const std::vector<Reading> readings = sensors_.read(now_);
      for (Index s = 0; s < count_of(readings); ++s)
        if (!gates_.arrivals()[s] && readings[s].fill >= arrival_fill - simultaneous_fill)
          gates_.note_arrival(s, now_.time);
    } while (gates_.settings(now_.time) != settings_);
    switched_at_ = now_.time;
  }

  // The next time that a step must not pass. Of those that differ only by rounding, the deck's own is taken.
  double next_fixed_time() const {
    const double given = std::min(gates_.next_timed_change(now_.time), setup_.end_time.value_or(forever));
    double derived = history_.next_row_time();
    for (const SealedCircuit& circuit : stepper_.conditions().sealed) derived = std::min(derived, circuit.full_at);
    return has_come(given, derived) ? given : derived;
  }

  double next_step_end() const {
    const double fixed = next_fixed_time();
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
    for (Index s = 0; s < count_of(setup_.sensors); ++s)
      if (!gates_.arrivals()[s] && gates_.is_trigger(s)) cut_at(watch_sensor(sensors_, s), trigger_tolerance, s);
    for (const Index pump : stepper_.conditions().pumps)
      cut_at(watch_pump(pump, gates_.past_limit(pump)), limit_tolerance, none);
    return is_cut;
  }

  void take_step() {
    Snapshot end = stepper_.advance(now_, next_step_end());
    if (has_stopped_drains(end)) return accept(switched());  // and the step is tried again
    if (is_moving(now_) && !is_moving(end))
      if (const auto last = find_last_filled(mould_, stepper_.conditions(), now_, end))
        end = stepper_.rewind(now_, end, last->time);

    Index trigger = none;
    const bool is_cut = cut_at_gate_event(end, trigger);
    if (trigger != none) gates_.note_arrival(trigger, end.time);
    const std::vector<Reading> readings = sensors_.read(end);
    for (Index s = 0; s < count_of(readings); ++s)
      if (!gates_.arrivals()[s] && readings[s].fill >= arrival_fill)
        gates_.note_arrival(s, locate(end, watch_sensor(sensors_, s), sensor_tolerance).time);

    if (is_moving(now_)) moved_until_ = end.time;
    accept(end);
    ++steps_;
    if (is_full() && is_over()) return;
    if (is_cut || fills_sealed_circuit(now_) || gates_.settings(now_.time) != settings_) switch_gates();
  }

  void accept(Snapshot end) {
    record_arrivals(mould_, now_, end, arrival_field_);
    const std::optional<LastFilled> last = find_last_filled(mould_, stepper_.conditions(), now_, end);
    if (last && last->position) last_filled_ = last->position;
    // The last node of a sealed circuit takes all the flow, at a pressure that only its size decides.
    if (fills_sealed_circuit(end)) {
      end.pressure = now_.pressure;
      for (std::size_t k = 0; k < end.ports.size(); ++k) end.ports[k].pressure = now_.ports[k].pressure;
    }
    now_ = std::move(end);
    for (Index g = 0; g < count_of(setup_.gates); ++g)
      if (stepper_.conditions().ports[g].drive != Drive::closed)
        peak_pressures_[g] = std::max(peak_pressures_[g], std::min(now_.ports[g].pressure, gates_.highest_pressure(g)));
    // At the very start, the debt of a few nodes is large beside the resin and does no harm.
    const double resin = mould_.volume - now_.room_left;
    if (resin > 0.1 * mould_.volume || now_.time == setup_.end_time)
      worst_debt_ = std::max(worst_debt_, now_.debt / resin);
  }

  void warn_of_cells() const {
    const char* cure = " Finer cells help, and so do ones that are regular or follow the fabric.";
    if (worst_debt_ > worrying_debt)
      log_.warn("The cells' shapes suit the fabric badly: ahead of the front the fill factor went negative, by up to " +
                words::percent(worst_debt_) + " of the resin. Arrival times may be off by several per cent." + cure);
    if (smoothed_from_ < (1 - worrying_smoothing) * now_.time)
      log_.warn("From " + words::duration(smoothed_from_) +
                " on, resin flowed past a slow front that the cells cannot resolve, and the flow there was smoothed. "
                "The times of that region are rough, and so may the fill time be." +
                cure);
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
      outcome.sensors.push_back({gates_.arrivals()[s], air + readings[s].pressure});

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
  }

  const Case& setup_;
  Mould& mould_;
  const Sensors& sensors_;
  Log& log_;
  History history_;
  Stepper stepper_;

  Snapshot now_;
  GateControl gates_;
  std::vector<PortSetting> settings_;
  double switched_at_ = 0;
  double moved_until_ = 0;

  std::vector<double> peak_pressures_;
  Out<double> arrival_field_;
  std::optional<Vec3> last_filled_;
  double worst_debt_ = 0;
  double smoothed_from_ = forever;
  std::int64_t steps_ = 0;
};

}  // namespace

Outcome fill(const Case& setup, Mould& mould, const Sensors& sensors, Recorder& recorder, Log& log) {
  return Filling(setup, mould, sensors, recorder, log).run();
}

}  // namespace sprue::infusion
