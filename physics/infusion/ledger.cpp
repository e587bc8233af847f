#include "physics/infusion/ledger.hpp"

#include <array>

#include "core/device/keeping.hpp"

namespace sprue::infusion {
namespace {

// Returns this rank's part of the room and of the debt.
std::array<double, 2> share_room(const Mould& mould, const In<Index>& holder, const In<Ledger::Share>& shares,
                                 const In<Index>& pocket_of, const In<Flag>& free_wet, const Out<Flag>& wet,
                                 const Out<double>& room) {
  const In<double> pore_volume = mould.darcy.pore_volume;
  std::array<double, 2> totals{};
  Kokkos::parallel_reduce(
      "sprue::infusion::share_room", Range(0, mould.layout().owned()),
      KOKKOS_LAMBDA(Index node, double& room_left, double& debt) {
        wet(node) = free_wet(node);
        if (holder(node) >= 0) {
          wet(node) = shares(holder(node)).is_full ? 1 : 0;
          room(node) = shares(holder(node)).amount * pore_volume(node);
        }
        room_left += room(node);
        if (pocket_of(node) == none) debt += math::max(room(node) - pore_volume(node), 0.0);
      },
      totals[0], totals[1]);
  return totals;
}

// Returns this rank's part of the front's flow, drain and drift. What leaks into a pinned node is no flow.
std::array<double, 3> share_inflow(const Mould& mould, const In<Index>& holder, const In<Ledger::Share>& shares,
                                   const In<Index>& pocket_of, const In<Flag>& pinned, const NodeStates& at,
                                   const Out<double>& inflow) {
  const In<double> pore_volume = mould.darcy.pore_volume;
  std::array<double, 3> totals{};
  Kokkos::parallel_reduce(
      "sprue::infusion::share_inflow", Range(0, mould.layout().owned()),
      KOKKOS_LAMBDA(Index node, double& front_flow, double& front_drain, double& front_drift) {
        if (holder(node) >= 0) inflow(node) = shares(holder(node)).amount * pore_volume(node);
        if (at.wet(node) != 0 || pocket_of(node) != none || pinned(node) != 0) return;
        front_flow += math::max(inflow(node), 0.0);
        front_drain += math::max(-inflow(node), 0.0);
        if (size_of(at.drift) > 0) front_drift += std::fabs(at.drift(node));
      },
      totals[0], totals[1], totals[2]);
  return totals;
}

}  // namespace

Ledger::Ledger(const Mould& mould, const Air& air, Pool<double>& fields)
    : mould_(mould), air_(air), fields_(fields), flags_("sprue::infusion::wet", mould.layout().size()) {}

Snapshot Ledger::dry_part() {
  const Out<double> zero = fields_.take();
  const Out<Flag> dry = flags_.take();
  set_all(zero, 0);
  Kokkos::deep_copy(dry, Flag{0});
  Snapshot part{{dry, mould_.darcy.pore_volume, zero, zero, zero, zero},
                0,
                std::vector<PortState>(mould_.ports.size()),
                mould_.volume};
  if (mould_.darcy.compaction) part.swell = part.mean_pressure = zero;
  for (Index port = 0; port < mould_.ports.size(); ++port) part.ports[port].room = mould_.port_volumes[port];
  return part;
}

void Ledger::keep(Archive& archive, const Archive::Roll& nodes, bool has_heads, Snapshot& part) const {
  archive.keep("part", part.time, part.ports, part.room_left, part.front_flow, part.front_drain, part.front_drift,
               part.debt, part.fluidity, part.pockets, part.levelling_time);
  keep_anew(archive, "part.wet", nodes, part.wet);
  keep_anew(archive, "part.room", nodes, part.room);
  keep_anew(archive, "part.inflow", nodes, part.inflow);
  keep_anew(archive, "part.pressure", nodes, part.pressure);
  keep_anew(archive, "part.impulse", nodes, part.impulse);
  if (has_heads) {
    keep_anew(archive, "part.lift", nodes, part.lift);
    keep_anew(archive, "part.drift", nodes, part.drift);
  }
  if (!mould_.darcy.compaction) return;
  keep_anew(archive, "part.swell", nodes, part.swell);
  keep_anew(archive, "part.mean_pressure", nodes, part.mean_pressure);
}

In<Ledger::Share> Ledger::shares_of(const std::vector<double>& amounts, const Snapshot& part) {
  std::vector<Share> shares(amounts.size());
  for (std::size_t k = 0; k < shares.size(); ++k)
    shares[k] = {mould_.port_volumes[k] > 0 ? amounts[k] / mould_.port_volumes[k] : 0, part.ports[k].is_full};
  return shares_.holding(shares);
}

void Ledger::book_resin(const Conditions& conditions, const Span& span, const Snapshot& start, const In<double>& load,
                        const In<Flag>& wet, Snapshot& end) {
  const Out<double> room = fields_.take();
  mould_.darcy.conductance.add_product(load, end.impulse, room);
  air_.cancel_drains(start, wet, room);
  std::vector<double> rooms = mould_.ports.sums(room);
  for (Index k = 0; k < mould_.ports.size(); ++k) {
    const Drive drive = conditions.drives[k];
    PortState& port = end.ports[k];
    double injected = 0;
    if (drive == Drive::pressure || drive == Drive::hose) {
      injected = rooms[k];
      port.is_full = true;
    } else if (drive == Drive::pump) {
      injected = span.supplies[k].amount;
    } else if (drive == Drive::vent) {
      injected = std::min(rooms[k], -start.ports[k].injected);
      port.is_full = port.is_full || rooms[k] <= 0;
    }
    port.injected = start.ports[k].injected + injected;
    port.room = rooms[k] -= injected;
  }
  const std::vector<double> volumes = air_.pockets().sums(room);
  for (std::size_t k = 0; k < volumes.size(); ++k) end.pockets[k].volume = volumes[k];

  const Out<Flag> all_wet = flags_.take();
  std::array<double, 2> totals =
      share_room(mould_, conditions.holder, shares_of(rooms, end), air_.pocket_of(), wet, all_wet, room);
  mould_.comm().sum_each(totals.data(), count_of(totals));
  mould_.layout().update_ghosts(all_wet);
  mould_.layout().update_ghosts(room);
  end.wet = all_wet;
  end.room = room;
  end.room_left = totals[0];
  end.debt = totals[1];
}

void Ledger::book_flows(const Conditions& conditions, const Span& span, const In<Flag>& pinned, Snapshot& end) {
  const Out<double> inflow = fields_.take();
  mould_.darcy.conductance.multiply(-1, end.pressure, inflow);
  combine(-span.fluidity, end.drift, 1, inflow);
  std::vector<double> inflows = mould_.ports.sums(inflow);
  const std::vector<double> pressures = mould_.ports.sums(end.pressure);
  for (Index k = 0; k < mould_.ports.size(); ++k) {
    const Drive drive = conditions.drives[k];
    PortState& port = end.ports[k];
    port.flow_rate = drive == Drive::closed ? 0 : drive == Drive::pump ? span.supplies[k].rate : -inflows[k];
    if (drive == Drive::closed) port.pressure = pressures[k] / static_cast<double>(mould_.ports.node_counts()[k]);
    if (drive != Drive::vent) inflows[k] += port.flow_rate;
  }
  const std::vector<double> into_pockets = air_.pockets().sums(inflow);
  for (std::size_t k = 0; k < into_pockets.size(); ++k) end.pockets[k].inflow = into_pockets[k];

  std::array<double, 3> totals =
      share_inflow(mould_, conditions.holder, shares_of(inflows, end), air_.pocket_of(), pinned, end, inflow);
  mould_.comm().sum_each(totals.data(), count_of(totals));
  mould_.layout().update_ghosts(inflow);
  end.inflow = inflow;
  end.front_flow = totals[0];
  end.front_drain = totals[1];
  end.front_drift = span.fluidity * totals[2];
}

void Ledger::take_mean_flows(const Conditions& conditions, const Span& span, const Snapshot& start, Snapshot& end) {
  for (std::size_t k = 0; k < end.ports.size(); ++k)
    if (conditions.drives[k] == Drive::pressure || conditions.drives[k] == Drive::hose)
      end.ports[k].flow_rate = (end.ports[k].injected - start.ports[k].injected) / span.duration;
}

// No pressure would stop a pump that has no way out.
void Ledger::book_unrest(const Conditions& conditions, const std::vector<double>& rises, Snapshot& end) {
  for (std::size_t k = 0; k < rises.size(); ++k) {
    Pocket& pocket = end.pockets[k];
    const bool is_pumped = conditions.has_dead_end && pocket.inflow > 1e-6 * throughput(end);
    pocket.unrest = pocket.air == 0 ? 0 : is_pumped ? 1 : std::abs(rises[k]) / (pocket.pressure + std::abs(rises[k]));
  }
}

}  // namespace sprue::infusion
