#include "physics/infusion/journal.hpp"

#include <limits>

#include "core/base/words.hpp"
#include "core/device/keeping.hpp"
#include "physics/common/tallies.hpp"
#include "physics/infusion/arrivals.hpp"
#include "physics/infusion/bag.hpp"
#include "physics/infusion/dry_places.hpp"

namespace sprue::infusion {
namespace {

constexpr double worrying_debt = 0.05;       // of the resin
constexpr double worrying_smoothing = 0.05;  // of the time, spent after the first drain was stopped
constexpr double worrying_lift = 1.1;        // of the pressure outside a bag
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

Out<double> ages_of(const In<double>& births, const In<double>& fill, double time) {
  auto ages = uninitialized<double>("sprue::infusion::resin_age", births.size());
  const double nothing = not_a_number;
  Kokkos::parallel_for(
      "sprue::infusion::resin_ages", Range(0, size_of(ages)),
      KOKKOS_LAMBDA(Index node) { ages(node) = fill(node) > 0 ? time - births(node) : nothing; });
  return ages;
}

}  // namespace

Journal::Journal(const Case& setup, const Mould& mould, const Stepper& stepper, const GateControl& gates)
    : setup_(setup),
      mould_(mould),
      stepper_(stepper),
      gates_(gates),
      peak_pressures_(setup.gates.size(), setup.base_pressure()),
      arrival_field_(uninitialized<double>("sprue::infusion::arrival_time", mould.layout().size())),
      shown_pressure_(uninitialized<double>("sprue::infusion::shown_pressure", mould.layout().size())) {
  set_all(arrival_field_, not_a_number);
}

void Journal::note_step(const Snapshot& start, const Snapshot& end) {
  record_arrivals(mould_, start, end, arrival_field_);
  const std::optional<LastFilled> last = find_last_filled(mould_, stepper_.conditions(), start, end);
  if (last && last->position) last_filled_ = last->position;
}

void Journal::note_instant(const Snapshot& now) {
  for (Index g = 0; g < mould_.gates; ++g) {
    const Drive drive = stepper_.conditions().drives[g];
    if (drive == Drive::closed) continue;
    const std::optional<Schedule>& limit = setup_.gates[g].pressure;
    const double pressure = std::min(gates_.source_pressure(g, drive, now), limit ? (*limit)(now.time) : forever);
    peak_pressures_[g] = std::max(peak_pressures_[g], pressure);
  }
  show_pressures(now, shown_pressure_);
  peak_force_ = std::max(peak_force_, mould_.comm().sum(local_dot(mould_.darcy.footprint, shown_pressure_)));
  if (mould_.darcy.compaction) {
    const Index owned = mould_.layout().owned();
    const Spread pressures =
        spread_of(mould_.comm(), head(shown_pressure_, owned), head(mould_.darcy.pore_volume, owned));
    peak_in_part_ = std::max(peak_in_part_, pressures.max);
  }
  // At the very start, the debt of a few nodes is large beside the resin and does no harm.
  const double resin = mould_.volume - now.room_left;
  if (resin > 0.1 * mould_.volume || now.time == setup_.last_time())
    worst_debt_ = std::max(worst_debt_, now.debt / resin);
}

void Journal::warn_of_cells(const Snapshot& now, Log& log) const {
  const char* cure = " Finer cells help, and so do ones that are regular or follow the fabric.";
  if (worst_debt_ > worrying_debt)
    log.warn("The cells' shapes suit the fabric badly: ahead of the front the fill factor went negative, by up to " +
             words::percent(worst_debt_) + " of the resin. Arrival times may be off by several per cent." + cure);
  if (smoothed_from_ < (1 - worrying_smoothing) * now.time)
    log.warn("From " + words::duration(smoothed_from_) +
             " on, resin flowed past a slow front that the cells cannot resolve, and the flow there was smoothed. "
             "The times of that region are rough, and so may the fill time be." +
             cure);
}

void Journal::warn_of_pressures(const Snapshot& now, Log& log) const {
  const std::vector<Drive>& drives = stepper_.conditions().drives;
  if (!now.pockets.empty() && std::count(drives.begin(), drives.begin() + mould_.gates, Drive::closed) == mould_.gates)
    log.warn(
        "The dry spots are as they were when the last gate closed, and the pressure in the resin is not followed from "
        "then on. A real pocket would still even out with the air around it.");
  for (Index g = 0; g < mould_.gates; ++g)
    if (setup_.gates[g].flow_rate && peak_pressures_[g] == crushing_pressure)
      log.warn("The pump at " + setup_.gates[g].site.name.name + " was held at " + words::pressure(crushing_pressure) +
               ", which no mould stands. Give it the machine's max_pressure.");
  if (!mould_.darcy.compaction) return;
  const double outside = setup_.structure.bag.value().pressure;
  if (const double peak = setup_.base_pressure() + peak_in_part_; peak > worrying_lift * outside)
    log.warn("The resin's pressure rises to " + words::pressure(peak) + ", above the " + words::pressure(outside) +
             " outside the bag. A real bag would lift there and hold a pool, which is not modelled.");
}

void Journal::add_ports(const Snapshot& now, Outcome& outcome) const {
  const std::vector<double> pressures = gate_pressures(setup_, mould_, now);
  for (Index k = 0; k < mould_.ports.size(); ++k) {
    const PortState& port = now.ports[k];
    if (k < mould_.gates)
      outcome.gates.push_back({pressures[k], port.flow_rate, port.injected, peak_pressures_[k]});
    else
      outcome.vents.push_back({gates_.vent_arrivals()[k - mould_.gates], -port.injected});
  }
}

std::vector<NodeField> Journal::fields(const Snapshot& now) const {
  const In<double> fill = fill_factors(mould_, now);
  const auto absolute = uninitialized<double>("sprue::infusion::absolute_pressure", now.pressure.size());
  show_pressures(now, shown_pressure_);
  set_all(absolute, setup_.base_pressure());
  combine(1, shown_pressure_, 1, absolute);
  std::vector<NodeField> all{
      {"arrival_time", to_host(arrival_field_)}, {"fill", to_host(fill)}, {"pressure", to_host(absolute)}};
  if (const std::optional<Ages>& ages = stepper_.ages())
    all.push_back({"resin_age", to_host(ages_of(ages->births(), fill, now.time))});
  if (mould_.darcy.compaction)
    all.push_back({"thickness", to_host(swollen_thicknesses(*mould_.darcy.compaction, now))});
  return all;
}

void Journal::add_swelling(const Snapshot& now, Outcome& outcome) const {
  if (!mould_.darcy.compaction) return;
  const Out<double> thickness = swollen_thicknesses(*mould_.darcy.compaction, now);
  outcome.thickness = spread_of(mould_.comm(), thickness, head(mould_.darcy.pore_volume, mould_.layout().owned()));
  outcome.swell = sum_of(mould_.comm(), head(now.swell, mould_.layout().owned()));
}

Outcome Journal::sum_up(const Snapshot& now, const Sensors& sensors) const {
  Outcome outcome;
  outcome.time = now.time;
  outcome.pore_volume = mould_.volume;
  outcome.room_left = now.room_left;
  outcome.centre_of_room = centre_of_room(mould_, now);
  outcome.dry_spots = dry_spots(mould_, stepper_.air(), now);
  outcome.last_filled = last_filled_;
  outcome.clamp_force = peak_force_;
  add_ports(now, outcome);
  const std::vector<Reading> readings = sensors.read(now);
  for (std::size_t s = 0; s < readings.size(); ++s)
    outcome.sensors.push_back({gates_.arrivals()[s], setup_.base_pressure() + readings[s].shown_pressure});
  outcome.linear_solves = stepper_.effort().solves;
  outcome.linear_iterations = stepper_.effort().iterations;
  outcome.most_linear_iterations = stepper_.effort().most_iterations;
  add_swelling(now, outcome);
  outcome.fields = fields(now);
  return outcome;
}

void Journal::keep(Archive& archive, const Archive::Roll& nodes) {
  archive.keep("journal", peak_pressures_, peak_force_, peak_in_part_, last_filled_, worst_debt_, smoothed_from_);
  sprue::keep(archive, "journal.arrival", nodes, arrival_field_);
}

}  // namespace sprue::infusion
