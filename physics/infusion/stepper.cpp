#include "physics/infusion/stepper.hpp"

#include <array>

namespace sprue::infusion {
namespace {

// Gives the ports' nodes their shares, and returns this rank's part of room_left, front_flow, front_drain and debt.
std::array<double, 4> share_out(const Mould& mould, const In<Index>& holder, const In<PooledShare>& pooled,
                                const In<Flag>& free_wet, const Out<Flag>& wet, const Out<double>& room,
                                const Out<double>& inflow) {
  const In<double> pore_volume = mould.darcy.pore_volume;
  std::array<double, 4> totals{};
  Kokkos::parallel_reduce(
      "sprue::infusion::share_out", Range(0, mould.layout().owned()),
      KOKKOS_LAMBDA(Index node, double& room_left, double& front_flow, double& front_drain, double& debt) {
        wet(node) = free_wet(node);
        bool has_vented = false;
        if (holder(node) >= 0) {
          const PooledShare& port = pooled(holder(node));
          wet(node) = port.is_full ? 1 : 0;
          room(node) = port.room * pore_volume(node);
          inflow(node) = port.inflow * pore_volume(node);
          has_vented = port.is_vent && port.room < 0;
        }
        room_left += has_vented ? 0 : room(node);
        front_flow += wet(node) == 0 ? math::max(inflow(node), 0.0) : 0;
        front_drain += wet(node) == 0 ? math::max(-inflow(node), 0.0) : 0;
        debt += math::max(room(node) - pore_volume(node), 0.0);
      },
      totals[0], totals[1], totals[2], totals[3]);
  return totals;
}

}  // namespace

Stepper::Stepper(const Mould& mould, Front front, const linalg::Settings& settings)
    : mould_(mould),
      front_(front),
      wet_set_(mould, front),
      system_(mould, settings),
      fields_("sprue::infusion::field", mould.layout().size()),
      flags_("sprue::infusion::wet", mould.layout().size()) {}

Snapshot Stepper::dry_part() {
  const Out<double> zero = fields_.take();
  const Out<Flag> dry = flags_.take();
  set_all(zero, 0);
  Kokkos::deep_copy(dry, Flag{0});
  Snapshot part{
      {dry, mould_.darcy.pore_volume, zero, zero, zero}, 0, std::vector<PortState>(mould_.ports.size()), mould_.volume};
  for (Index port = 0; port < mould_.ports.size(); ++port) part.ports[port].room = mould_.port_volumes[port];
  return part;
}

Snapshot Stepper::switch_to(const std::vector<PortSetting>& ports, const Snapshot& now) {
  conditions_ = make_conditions(mould_, ports, now);
  system_.set_conditions(conditions_);
  return advance(now, now.time);
}

Snapshot Stepper::advance_between(const Snapshot& start, const Snapshot& early, const Snapshot& late, double time) {
  const bool is_nearer_late = late.time - time < time - early.time;
  return advance_from(start, is_nearer_late && front_ == Front::spill ? late : early, time);  // layers only ever grow
}

Snapshot Stepper::rewind(const Snapshot& start, const Snapshot& trial, double time) {
  const Out<double> impulse = fields_.take();
  Snapshot end = extrapolate(start, trial, time, impulse);
  // Winding far back magnifies what the pressure's solve left unbalanced, and no later step would mend that.
  system_.solve_impulse(start, time - start.time, false, impulse, end.ports);
  balance(start, trial.wet, end);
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
  return end;
}

Snapshot Stepper::advance_from(const Snapshot& start, const Snapshot& near, double time) {
  const Out<double> impulse = fields_.take();
  Snapshot end = extrapolate(start, near, time, impulse);
  for (std::size_t port = 0; port < end.ports.size(); ++port) end.ports[port].is_full = start.ports[port].is_full;
  wet_set_.begin(conditions_, start, near.wet);
  while (wet_set_.revise(impulse)) {
    system_.set_wet(wet_set_.wet(), wet_set_.fingerprint());
    system_.solve_impulse(start, time - start.time, wet_set_.is_rough(), impulse, end.ports);
  }
  const Out<double> pressure = fields_.take();
  system_.solve_pressure(pressure, end.ports);
  end.pressure = pressure;
  balance(start, wet_set_.wet(), end);
  return end;
}

// Books the resin that the impulse has moved. The residual of the solve stays in the wet nodes' room, and is the next
// step's load, so resin is conserved to rounding whatever the solver's tolerance.
void Stepper::balance(const Snapshot& start, const In<Flag>& wet, Snapshot& end) {
  const Layout& layout = mould_.layout();
  const Out<double> room = fields_.take();
  const Out<double> inflow = fields_.take();
  mould_.darcy.conductance.multiply(1, end.impulse, room);
  combine(1, head(start.room, layout.owned()), 1, room);
  mould_.darcy.conductance.multiply(-1, end.pressure, inflow);

  const std::vector<double> rooms = mould_.ports.sums(room);
  const std::vector<double> inflows = mould_.ports.sums(inflow);
  const std::vector<double> pressures = mould_.ports.sums(end.pressure);
  std::vector<PooledShare> pooled;
  for (Index k = 0; k < mould_.ports.size(); ++k) {
    const PortSetting& setting = conditions_.ports[k];
    PortState& port = end.ports[k];
    double injected = 0;
    port.flow_rate = setting.drive == Drive::closed ? 0 : -inflows[k];
    if (setting.drive == Drive::closed) {
      port.pressure = pressures[k] / static_cast<double>(mould_.ports.node_counts()[k]);
    } else if (setting.drive == Drive::pressure) {
      injected = rooms[k];
      port.is_full = true;
    } else if (setting.drive == Drive::pump) {
      injected = (end.time - start.time) * setting.value;
      port.flow_rate = setting.value;
    } else {
      port.is_full = port.is_full || rooms[k] <= 0;
    }
    port.injected = start.ports[k].injected + injected;
    port.room = rooms[k] - injected;
    const double inflow_from_outside = setting.drive == Drive::vent ? 0 : port.flow_rate;
    pooled.push_back({port.room / mould_.port_volumes[k], (inflows[k] + inflow_from_outside) / mould_.port_volumes[k],
                      port.is_full, setting.drive == Drive::vent});
  }

  const Out<Flag> all_wet = flags_.take();
  std::array<double, 4> totals =
      share_out(mould_, conditions_.holder, pooled_.holding(pooled), wet, all_wet, room, inflow);
  mould_.comm().sum_each(totals.data(), count_of(totals));
  layout.update_ghosts(all_wet);
  layout.update_ghosts(room);
  layout.update_ghosts(inflow);
  end = {{all_wet, room, inflow, end.pressure, end.impulse},
         end.time,
         end.ports,
         totals[0],
         totals[1],
         totals[2],
         totals[3]};
}

}  // namespace sprue::infusion
