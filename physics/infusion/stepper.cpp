#include "physics/infusion/stepper.hpp"

#include "core/device/keeping.hpp"
#include "physics/infusion/bag.hpp"
#include "physics/infusion/drains.hpp"

namespace sprue::infusion {
namespace {

// Pinning some nodes lowers the pressure at others. What is left after so many rounds waits for the next step.
constexpr int most_pin_rounds = 4;
// A glance's slope carries Newton's last step, which is a few ten-thousandths of the time. So its pressures may leave
// this share of the fronts' flow unbalanced, however much more passes them by on its way to a vent.
constexpr double glance_share = 1e-4;

double glance_tolerance(const Snapshot& near) {
  return is_moving(near) ? glance_share * near.front_flow / std::max(throughput(near), near.front_flow) : 0;
}

// Whether resin could be drawn back from a front or a vent.
bool needs_pins(const Case& setup) {
  const double base = setup.base_pressure();
  const auto is_higher = [&](const Vent& vent) { return vent.pressure > base; };
  const auto dips = [&](const Gate& gate) { return gate.pressure && gate.pressure->lowest() < base; };
  return norm(setup.gravity) > 0 || std::any_of(setup.vents.begin(), setup.vents.end(), is_higher) ||
         std::any_of(setup.gates.begin(), setup.gates.end(), dips);
}

}  // namespace

Stepper::Stepper(const Case& setup, Mould& mould)
    : setup_(setup),
      mould_(mould),
      has_pins_(needs_pins(setup)),
      air_(setup, mould),
      conductances_(mould, has_pins_ || mould.darcy.compaction || setup.resin.clock == Resin::Clock::injection),
      wet_set_(mould, air_, setup.front),
      system_(mould, air_, setup.solver),
      fields_("sprue::infusion::field", mould.layout().size()),
      ledger_(mould, air_, fields_),
      load_("sprue::infusion::step_load", mould.layout().owned()),
      floor_("sprue::infusion::floor", mould.layout().size()),
      arrears_("sprue::infusion::arrears", norm(setup.gravity) > 0 ? load_.size() : 0),
      fixed_swell_("sprue::infusion::fixed_swell", mould.darcy.compaction ? load_.size() : 0),
      storage_("sprue::infusion::storage", fixed_swell_.size()) {
  if (setup.resin.clock == Resin::Clock::injection) ages_.emplace(setup.resin, mould);
}

Snapshot Stepper::dry_part(std::vector<Drive> drives) {
  Snapshot part = ledger_.dry_part();
  std::fill_n(drives.begin(), mould_.gates, Drive::closed);
  conditions_ = make_conditions(setup_, mould_, drives, part);
  air_.set_conditions(conditions_);
  air_.divide(part);
  return part;
}

// A gate that opens inside a pocket takes its nodes from it, so the pockets are listed before the step as well.
Snapshot Stepper::switch_to(const std::vector<Drive>& drives, const Snapshot& now) {
  bool opens_gate = false;
  for (Index g = 0; g < mould_.gates; ++g)
    opens_gate |= conditions_.drives[g] == Drive::closed && drives[g] != Drive::closed;
  if (ages_ && opens_gate) {
    ages_->begin_front(now);
    ages_->find_fluidities(now, conductances_.of_age());
    conductances_.refresh();
  }
  conditions_ = make_conditions(setup_, mould_, drives, now);
  air_.set_conditions(conditions_);
  Snapshot part = now;
  air_.divide(part);
  system_.set_conditions(conditions_);
  arrears_time_ = 0;
  return settled(advance(part, part.time), false);
}

Snapshot Stepper::advance_between(const Snapshot& start, const Snapshot& early, const Snapshot& late, double time,
                                  Purpose purpose) {
  const bool is_nearer_late = late.time - time < time - early.time;
  // Layers only ever grow.
  return advance_from(start, is_nearer_late && setup_.front == Front::spill ? late : early, time, purpose);
}

bool Stepper::is_steady(const Snapshot& start) const {
  const auto ramps = [&](const std::optional<Schedule>& value) { return value && value->slope_at(start.time) != 0; };
  const auto varies = [&](const Gate& gate) { return ramps(gate.pressure) || ramps(gate.flow_rate); };
  return !has_pins_ && start.pockets.empty() && !mould_.darcy.compaction &&
         (ages_ || setup_.resin.viscosity.is_constant()) &&
         std::none_of(setup_.gates.begin(), setup_.gates.end(), varies);
}

Snapshot Stepper::rewind(const Snapshot& start, const Snapshot& trial, double time) {
  const Span span(setup_, conditions_.drives, start.time, time);
  const Out<double> impulse = fields_.take();
  Snapshot end = extrapolate(start, trial, time, impulse);
  set_load(span, start);
  // Winding far back magnifies what the pressure's solve left unbalanced, and no later step would mend that.
  system_.solve_impulse(span, start, load_, false, impulse, floor_, end);
  ledger_.book_resin(conditions_, span, start, load_, trial.wet, end);
  ledger_.book_flows(conditions_, span, conductances_.pinned(), end);
  return end;
}

// The impulse at `time`, if the wet set and so the pressure stayed as they are in `near`.
Snapshot Stepper::extrapolate(const Snapshot& start, const Snapshot& near, double time,
                              const Out<double>& impulse) const {
  const double kept = near.time > start.time ? 1 : 0;
  combine(time - near.time, near.pressure, 0, impulse);
  if (kept != 0) combine(1, near.impulse, 1, impulse);
  Snapshot end = near;
  end.time = time;
  end.impulse = impulse;
  for (PortState& port : end.ports) port.impulse = kept * port.impulse + (time - near.time) * port.pressure;
  end.fluidity = fluidity_at(setup_, time);
  for (Pocket& pocket : end.pockets) pocket.impulse = 0;
  return end;
}

void Stepper::set_load(const Span& span, const Snapshot& start) {
  copy(head(start.room, load_.size()), load_);
  combine(span.fluid_time, start.drift, 1, load_);
  combine(std::min(span.fluid_time, arrears_time_), arrears_, 1, load_);
  if (!start.pockets.empty()) set_all(floor_, 0);
  if (!mould_.darcy.compaction) return;
  set_all(fixed_swell_, 0);
  set_all(storage_, 0);
  if (span.duration > 0) plan_swelling(mould_.darcy, air_, start, span.fluid_time, fixed_swell_, storage_);
  combine(1, fixed_swell_, 1, load_);
  conductances_.set_storage(storage_);
  system_.forget_matrix();
}

Snapshot Stepper::advance_from(const Snapshot& start, const Snapshot& near, double time, Purpose purpose) {
  const Span span(setup_, conditions_.drives, start.time, time);
  const Out<double> impulse = fields_.take();
  Snapshot end = extrapolate(start, near, time, impulse);
  for (std::size_t port = 0; port < end.ports.size(); ++port) end.ports[port].is_full = start.ports[port].is_full;
  set_load(span, start);
  wet_set_.begin(conditions_, start, load_, floor_, near.wet);
  while (wet_set_.revise(impulse)) {
    system_.set_wet(wet_set_.wet(), wet_set_.fingerprint());
    system_.solve_impulse(span, start, load_, wet_set_.is_rough(), impulse, floor_, end);
  }
  ledger_.book_resin(conditions_, span, start, load_, wet_set_.wet(), end);
  const bool swells = mould_.darcy.compaction && span.duration > 0;
  if (swells) swell(span, start, end);
  if (!end.pockets.empty()) combine(-1, floor_, 1, impulse);
  set_heads(end);
  if (!swells) set_pressure(span, purpose == Purpose::glance ? glance_tolerance(near) : 0, end);
  ledger_.book_flows(conditions_, span, conductances_.pinned(), end);
  if (swells) Ledger::take_mean_flows(conditions_, span, start, end);
  Ledger::book_unrest(conditions_, system_.responses().rises_to_rest(span, end), end);
  return end;
}

// Storage makes the pressure a state of its own, so the step's mean stands for that of the instant.
void Stepper::swell(const Span& span, const Snapshot& start, Snapshot& end) {
  const Out<double> swell = fields_.take();
  const Out<double> mean_pressure = fields_.take();
  book_swelling(start, end, span.fluid_time, fixed_swell_, storage_, swell, mean_pressure);
  mould_.layout().update_ghosts(mean_pressure);
  end.swell = swell;
  end.mean_pressure = mean_pressure;
  const double factor = span.fluidity / span.fluid_time;
  const Out<double> pressure = fields_.take();
  pressure_of_step(start, end, span.fluid_time, pressure);
  end.pressure = pressure;
  for (PortState& port : end.ports) port.pressure = factor * port.impulse;
}

void Stepper::set_heads(Snapshot& part) {
  if (!has_heads(setup_)) return;
  const Out<double> lift = fields_.take();
  find_lifts(setup_, mould_, conditions_, air_, part, lift);
  part.lift = lift;
  const Out<double> drift = head(fields_.take(), load_.size());
  find_drift(mould_.conductance(), {setup_, mould_, conditions_, part}, drift);
  part.drift = drift;
}

void Stepper::set_pressure(const Span& span, double tolerance, Snapshot& end) {
  combine(span.fluidity, end.drift, 0, load_);
  const Out<double> pressure = fields_.take();
  system_.solve_pressure(span, has_heads(setup_) ? WetSystem::Load(load_) : std::nullopt, tolerance, pressure, end);
  end.pressure = pressure;
}

// The highest head that the gates can give before their tables' next rows.
double Stepper::ceiling(const Snapshot& now) const {
  double highest = -forever;
  for (Index g = 0; g < mould_.gates; ++g) {
    if (conditions_.drives[g] == Drive::closed) continue;
    if (conditions_.drives[g] == Drive::pump) return forever;
    const Schedule& pressure = setup_.gates[g].pressure.value();
    const double next = std::min(pressure.next_row(now.time), std::numeric_limits<double>::max());
    highest = std::max(highest, std::max(pressure(now.time), pressure(next)) + mould_.ports.top_head(g));
  }
  return highest - setup_.base_pressure();
}

Snapshot Stepper::settled(Snapshot now, bool has_new_conductances) {
  const bool has_new_air = air_.divide(now);
  if (has_new_air) system_.set_conditions(conditions_);
  for (int round = 0; round < most_pin_rounds; ++round) {
    const bool has_new_pins =
        has_pins_ && conductances_.revise_pins({setup_, mould_, conditions_, now}, air_, now, ceiling(now));
    if (!has_new_pins && (round > 0 || !(has_new_air || has_new_conductances))) break;
    if (has_new_pins || has_new_conductances) {
      conductances_.refresh();
      system_.forget_matrix();
    }
    now = advance(now, now.time);
  }
  if (norm(setup_.gravity) > 0)
    now.levelling_time = levelling_time(mould_, {setup_, mould_, conditions_, now}, air_, now);
  return now;
}

Snapshot Stepper::accept(const Snapshot& start, const Snapshot& end) {
  const Span span(setup_, conditions_.drives, start.time, end.time);
  const Heads before(setup_, mould_, conditions_, start);
  if (ages_) {
    ages_->follow(before, start, end, span.fluid_time);
    ages_->find_fluidities(end, conductances_.of_age());
  }
  if (mould_.darcy.compaction) swollen_conductances(*mould_.darcy.compaction, end, conductances_.of_bag());
  Snapshot now = settled(end, ages_ || mould_.darcy.compaction);
  if (mould_.darcy.compaction) {
    now.pressure = end.pressure;
    for (std::size_t k = 0; k < now.ports.size(); ++k) {
      now.ports[k].pressure = end.ports[k].pressure;
      now.ports[k].flow_rate = end.ports[k].flow_rate;
    }
  }
  if (norm(setup_.gravity) > 0)
    find_arrears(mould_.conductance(), before, {setup_, mould_, conditions_, now}, arrears_);
  arrears_time_ = span.fluid_time;
  return now;
}

bool Stepper::stop_drains(const Snapshot& part) {
  if (!may_drain_without_end(part) || !infusion::stop_drains(mould_, conditions_, air_, part, conductances_.plain()))
    return false;
  conductances_.refresh();
  return true;
}

void Stepper::keep(Archive& archive, const Archive::Roll& nodes, Snapshot& now) {
  ledger_.keep(archive, nodes, has_heads(setup_), now);
  infusion::keep(archive, mould_, conditions_);
  if (archive.is_loading()) air_.set_conditions(conditions_);
  air_.keep(archive, nodes, now);
  conductances_.keep(archive, nodes);
  if (ages_) ages_->keep(archive, nodes);
  archive.keep("arrears.time", arrears_time_);
  if (norm(setup_.gravity) > 0) sprue::keep(archive, "arrears", nodes, arrears_);
  if (archive.is_loading()) system_.set_conditions(conditions_);
  system_.keep(archive);
}

}  // namespace sprue::infusion
