#include "physics/infusion/fill.hpp"

#include "core/base/words.hpp"
#include "physics/infusion/arrivals.hpp"
#include "physics/infusion/events.hpp"
#include "physics/infusion/history.hpp"
#include "physics/infusion/journal.hpp"
#include "physics/infusion/pace.hpp"

namespace sprue::infusion {
namespace {

// How closely events are located, as shares of the time since the last gate event.
constexpr double trigger_tolerance = 1e-7;  // every later result depends on it
constexpr double sensor_tolerance = 3e-4;   // Newton's last step is added to it
constexpr double limit_tolerance = 2e-4;    // the flow is continuous across the switch, so its error is squared
constexpr double standstill_tolerance = 2e-5;

// Sensors this close to their arrival when a gate event falls arrive with it, as those of a symmetric part should.
constexpr double simultaneous_fill = 1e-4;
// Pockets are at rest, whatever flows past them, once so many steps of their own choosing have left them as they were.
constexpr int calm_steps_to_rest = 8;

bool have_changed(const std::vector<Pocket>& before, const std::vector<Pocket>& after) {
  const auto is_same = [](const Pocket& a, const Pocket& b) {
    return std::abs(a.volume - b.volume) <= 1e-5 * a.volume;
  };
  return !std::equal(before.begin(), before.end(), after.begin(), after.end(), is_same);
}

// A pump may reach its limit and leave it again within a long step, so its run counts as watched.
bool is_watched(const Case& setup, const Recorder& recorder) {
  const auto is_read = [&](const Gate& gate) {
    return gate.flow_rate || recorder.wants_result("gates." + gate.site.name.name + ".peak_pressure");
  };
  return recorder.wants_course() || recorder.wants_result("clamp_force") ||
         std::any_of(setup.gates.begin(), setup.gates.end(), is_read);
}

class Filling {
 public:
  Filling(const Case& setup, Mould& mould, const Sensors& sensors, Recorder& recorder, Log& log)
      : setup_(setup),
        mould_(mould),
        sensors_(sensors),
        recorder_(recorder),
        log_(log),
        history_(setup, mould, sensors, recorder),
        stepper_(setup, mould),
        gates_(setup),
        journal_(setup, mould, stepper_, gates_),
        now_(stepper_.dry_part(gates_.drives(0))) {}

  Outcome run() {
    std::string failure;
    try {
      switch_gates();
      record();
      while (!is_over() && now_.time < setup_.last_time()) {
        recorder_.waypoint([this](Archive& archive) { keep(archive); });
        take_step();
        record();
        log_.progress("Filling: " + words::percent(1 - now_.room_left / mould_.volume) + " after " +
                      words::duration(now_.time));
      }
    } catch (const NotConverged& error) {
      failure = error.what();
    }
    history_.at_end(now_);
    log_.end_progress();
    journal_.warn_of_cells(now_, log_);
    journal_.warn_of_pressures(now_, log_);
    Outcome outcome = journal_.sum_up(now_, sensors_);
    outcome.stopped_by = failure.empty() ? cause_of_end(outcome) : StoppedBy::failure;
    outcome.failure = failure;
    if (failure.empty() && (outcome.stopped_by != StoppedBy::end || have_fronts_ended()))
      outcome.fill_time = moved_until_;
    outcome.steps = steps_;
    return outcome;
  }

 private:
  void keep(Archive& archive) {
    const Archive::Roll nodes = roll_of_nodes(mould_.domain);
    archive.keep("fill", drives_, switched_at_, moved_until_, calm_steps_, steps_);
    stepper_.keep(archive, nodes, now_);
    gates_.keep(archive);
    history_.keep(archive);
    journal_.keep(archive, nodes);
  }

  void record() {
    history_.after_step(now_);
    if (recorder_.wants_frame(now_.time)) recorder_.add_frame(now_.time, journal_.fields(now_), {});
  }

  StoppedBy cause_of_end(const Outcome& outcome) const {
    if (is_over() && is_full(mould_, now_) && outcome.dry_spots.empty()) return StoppedBy::full;
    if (has_front_gelled() && is_over()) return StoppedBy::gel;
    if (is_over()) return StoppedBy::stall;
    return now_.time == setup_.end_time ? StoppedBy::end : StoppedBy::gel;
  }

  bool fills_sealed_circuit(const Snapshot& part) const {
    const std::vector<SealedCircuit>& sealed = stepper_.conditions().sealed;
    return std::any_of(sealed.begin(), sealed.end(),
                       [&](const SealedCircuit& circuit) { return has_come(circuit.full_at, part.time); });
  }

  // When the resin at the front gels by its own age.
  double front_gel_time() const {
    const std::optional<Ages>& ages = stepper_.ages();
    return ages ? ages->front_birth() + setup_.resin.gel_time.value_or(forever) : forever;
  }

  bool has_front_gelled() const { return (is_moving(now_) || is_breathing(now_)) && front_gel_time() <= now_.time; }
  bool has_live_front() const { return is_moving(now_) && !has_front_gelled(); }
  bool have_fronts_ended() const { return !has_live_front() && !gates_.changes_later(now_); }

  bool is_over() const {
    if (is_full(mould_, now_) && (!is_moving(now_) || fills_sealed_circuit(now_))) return true;
    return have_fronts_ended() && (!is_breathing(now_) || calm_steps_ >= calm_steps_to_rest || has_front_gelled());
  }

  bool has_stopped_drains(const Snapshot& part) {
    if (!stepper_.stop_drains(part)) return false;
    journal_.note_smoothing(now_.time);
    return true;
  }

  // This instant, under the gates' present settings.
  Snapshot switched() {
    drives_ = gates_.drives(now_.time);
    Snapshot part = stepper_.switch_to(drives_, now_);
    while (has_stopped_drains(part)) part = stepper_.switch_to(drives_, now_);
    return part;
  }

  void adopt(Snapshot part) {
    journal_.note_step(now_, part);
    now_ = std::move(part);
    journal_.note_instant(now_);
  }

  // A gate that opens may wet a sensor, which may open another. Under a bag, pressures take time to follow a switch.
  void switch_gates() {
    do {
      Snapshot part = switched();
      for (Index round = 0;
           round <= 2 * mould_.gates && !mould_.darcy.compaction && gates_.revise_limits(stepper_.conditions(), part);
           ++round)
        part = switched();
      adopt(part);
      gates_.note_volumes(now_);
      const std::vector<Reading> readings = sensors_.read(now_);
      for (Index s = 0; s < count_of(readings); ++s)
        if (!gates_.arrivals()[s] && readings[s].fill >= arrival_fill - simultaneous_fill)
          gates_.note_arrival(s, now_.time);
    } while (gates_.drives(now_.time) != drives_);
    switched_at_ = now_.time;
    calm_steps_ = 0;
  }

  // The next time that a step must not pass. Of those that differ only by rounding, the deck's own is taken.
  double next_fixed_time() const {
    const double given = std::min(gates_.next_timed_change(now_.time), setup_.last_time());
    double derived = std::min(history_.next_row_time(), recorder_.next_frame_time());
    for (const SealedCircuit& circuit : stepper_.conditions().sealed) derived = std::min(derived, circuit.full_at);
    if (front_gel_time() > now_.time) derived = std::min(derived, 1.001 * front_gel_time());
    if (!is_moving(now_)) derived = std::min(derived, 1.01 * gates_.next_vent_volume(now_));
    return has_come(given, derived) ? given : derived;
  }

  Event locate(const Snapshot& late, const Watch& watch, double tolerance, Purpose purpose) {
    return locate_event(stepper_, now_, late, watch, tolerance * (late.time - switched_at_), purpose);
  }

  double time_of_arrival(const Snapshot& late, const Watch& watch) {
    return locate(late, watch, sensor_tolerance, Purpose::glance).time;
  }

  bool cut_at(const Watch& watch, double tolerance, Snapshot& end) {
    if (!watch.look(end).has_happened) return false;
    end = locate(end, watch, tolerance, Purpose::course).part;
    return true;
  }

  void cut_at_standstill(Snapshot& end) {
    if (!is_moving(now_) || is_moving(end)) return;
    const std::optional<LastFilled> last = find_last_filled(mould_, stepper_.conditions(), now_, end);
    if (!last) return;
    if (stepper_.is_steady(now_))
      end = stepper_.rewind(now_, end, last->time);
    else
      cut_at(watch_standstill(mould_, stepper_.conditions(), now_), standstill_tolerance, end);
  }

  // Cuts a step short at the first event that changes a port or the air. A vent that fills is apt to cut some air off.
  void cut_at_events(Snapshot& end) {
    const Conditions& conditions = stepper_.conditions();
    for (Index port = 0; port < mould_.ports.size(); ++port) {
      if (const auto volume = gates_.awaited_volume(port)) cut_at(watch_volume(port, *volume), trigger_tolerance, end);
      // Against a pocket that is nearly crushed, a pump's pressure soars within a moment.
      if (conditions.drives[port] == Drive::pump)
        cut_at({[&](const Snapshot& part) { return Sign{gates_.is_past_limit(port, part)}; }},
               now_.pockets.empty() ? limit_tolerance : trigger_tolerance, end);
      if (conditions.drives[port] != Drive::vent || now_.ports[port].is_full) continue;
      if (gates_.waits_for_vent(port - mould_.gates))
        cut_at(watch_vent(port), trigger_tolerance, end);
      else if (setup_.can_trap_air())
        cut_at(watch_vent(port), sensor_tolerance, end);
    }
    Index trigger = none;
    for (Index s = 0; s < count_of(setup_.sensors); ++s)
      if (!gates_.arrivals()[s] && gates_.waits_for_sensor(s) &&
          cut_at(watch_sensor(sensors_, s), trigger_tolerance, end))
        trigger = s;
    const double triggered_at = end.time;
    cut_at(watch_air(stepper_.air()), trigger_tolerance, end);
    if (trigger != none && end.time == triggered_at) gates_.note_arrival(trigger, end.time);
  }

  void note_arrivals(const Snapshot& end) {
    const std::vector<Reading> readings = sensors_.read(end);
    for (Index s = 0; s < count_of(readings); ++s)
      if (!gates_.arrivals()[s] && readings[s].fill >= arrival_fill) {
        const bool is_read = recorder_.wants_result("sensors." + setup_.sensors[s].name + ".arrival_time");
        gates_.note_arrival(s, is_read ? time_of_arrival(end, watch_sensor(sensors_, s)) : end.time);
      }
    for (Index port = mould_.gates; port < mould_.ports.size(); ++port)
      if (stepper_.conditions().drives[port] == Drive::vent && end.ports[port].is_full && !now_.ports[port].is_full)
        gates_.note_vent_arrival(port - mould_.gates, time_of_arrival(end, watch_vent(port)));
    gates_.note_volumes(end);
  }

  void take_step() {
    const double fixed = next_fixed_time();
    const double step = longest_step(setup_, mould_, stepper_.conditions(), now_, now_.time == switched_at_,
                                     is_watched(setup_, recorder_));
    Snapshot end = stepper_.advance(now_, now_.time + 1.2 * step >= fixed ? fixed : now_.time + step);
    if (has_stopped_drains(end)) return adopt(switched());  // and the step is tried again
    cut_at_standstill(end);
    cut_at_events(end);
    note_arrivals(end);

    if (has_live_front()) moved_until_ = end.time;
    if (have_changed(now_.pockets, end.pockets) || is_moving(now_))
      calm_steps_ = 0;
    else if (end.time < fixed)
      ++calm_steps_;
    accept(end);
    if (is_full(mould_, now_) && is_over()) return;
    gates_.revise_limits(stepper_.conditions(), now_);
    if (fills_sealed_circuit(now_) || gates_.drives(now_.time) != drives_) switch_gates();
  }

  void accept(const Snapshot& end) {
    journal_.note_step(now_, end);
    Snapshot next = stepper_.accept(now_, end);
    // The last node of a sealed circuit takes all the flow, at a pressure that only its size decides.
    if (fills_sealed_circuit(next)) {
      next.pressure = now_.pressure;
      next.fluidity = now_.fluidity;
      for (std::size_t k = 0; k < next.ports.size(); ++k) next.ports[k].pressure = now_.ports[k].pressure;
    }
    now_ = std::move(next);
    journal_.note_instant(now_);
    ++steps_;
  }

  const Case& setup_;
  Mould& mould_;
  const Sensors& sensors_;
  Recorder& recorder_;
  Log& log_;
  History history_;
  Stepper stepper_;
  GateControl gates_;
  Journal journal_;

  Snapshot now_;
  std::vector<Drive> drives_;
  double switched_at_ = 0;
  double moved_until_ = 0;
  int calm_steps_ = 0;
  std::int64_t steps_ = 0;
};

}  // namespace

Outcome fill(const Case& setup, Mould& mould, const Sensors& sensors, Recorder& recorder, Log& log) {
  return Filling(setup, mould, sensors, recorder, log).run();
}

}  // namespace sprue::infusion
