#include "physics/infusion/air.hpp"

#include <algorithm>

#include "core/device/keeping.hpp"
#include "physics/infusion/voids.hpp"

namespace sprue::infusion {
namespace {

// The moment of trapping decides how much air is caught. It is found to this share of that.
constexpr double trap_tolerance = 2e-3;
// Or of this share of the pore volume, if that is more.
constexpr double least_trap = 1e-3;

// What becomes of a void's nodes.
struct Fate {
  Index pocket = none;
  double pressure = 0;
};

void lower_to(double pressure, const In<Index>& nodes, const Out<double>& airway) {
  Kokkos::parallel_for(
      "sprue::infusion::open_airway", Range(0, size_of(nodes)),
      KOKKOS_LAMBDA(Index k) { airway(nodes(k)) = math::min(airway(nodes(k)), pressure); });
}

void mark_fates(const In<Index>& void_of, const In<Fate>& fates, const Out<Index>& pocket_of,
                const Out<double>& pressure) {
  Kokkos::parallel_for(
      "sprue::infusion::mark_fates", Range(0, size_of(void_of)), KOKKOS_LAMBDA(Index node) {
        if (void_of(node) == none) return;
        pocket_of(node) = fates(void_of(node)).pocket;
        pressure(node) = fates(void_of(node)).pressure;
      });
}

// Nodes that have been filled, or taken by a gate, leave their pocket.
void leave_pockets(const In<Index>& holder, const In<Flag>& wet, const Out<Index>& pocket_of) {
  Kokkos::parallel_for(
      "sprue::infusion::leave_pockets", Range(0, size_of(pocket_of)), KOKKOS_LAMBDA(Index node) {
        if (holder(node) >= 0 || wet(node) != 0) pocket_of(node) = none;
      });
}

void mark_members(const In<Index>& pocket_of, Index pocket, const Out<Flag>& is_member) {
  Kokkos::parallel_for(
      "sprue::infusion::mark_members", Range(0, size_of(is_member)),
      KOKKOS_LAMBDA(Index node) { is_member(node) = pocket_of(node) == pocket ? 1 : 0; });
}

void list_losses_and_gains(const In<Index>& nodes, const In<double>& pore_volume, const In<double>& before,
                           const In<Flag>& wet, const In<double>& room, const Out<double>& losses,
                           const Out<double>& gains) {
  Kokkos::parallel_for(
      "sprue::infusion::losses_and_gains", Range(0, size_of(nodes)), KOKKOS_LAMBDA(Index k) {
        const Index node = nodes(k);
        const double empty = pore_volume(node);
        losses(node) = wet(node) == 0 ? math::max(room(node) - empty, 0.0) : 0;
        gains(node) = wet(node) == 0 ? math::max(math::min(before(node), empty) - room(node), 0.0) : 0;
      });
}

void offset(const In<Index>& nodes, const In<Index>& pocket_of, const In<double>& shares, const In<double>& losses,
            const In<double>& gains, const Out<double>& room) {
  Kokkos::parallel_for(
      "sprue::infusion::cancel_drains", Range(0, size_of(nodes)), KOKKOS_LAMBDA(Index k) {
        const Index node = nodes(k);
        room(node) += shares(2 * pocket_of(node) + 1) * gains(node) - shares(2 * pocket_of(node)) * losses(node);
      });
}

// The largest part of a pocket keeps its place in the list.
bool is_split_off(const std::vector<Void>& voids, std::size_t k) {
  for (std::size_t other = 0; other < voids.size(); ++other)
    if (voids[other].pocket == voids[k].pocket &&
        (voids[other].volume > voids[k].volume || (voids[other].volume == voids[k].volume && other < k)))
      return true;
  return false;
}

}  // namespace

struct Air::Survey : Voids {
  double base = 0;

  bool is_trapped(const Void& own) const {
    return own.pocket == none && own.vent_pressure == forever && base + own.pressure > 0 && own.volume > 0;
  }
  static bool has_other_vent(const Void& own) {
    return own.pocket == none && own.vent_pressure < forever && own.vent_pressure != own.pressure;
  }
};

Air::Air(const Case& setup, const Mould& mould)
    : setup_(setup),
      mould_(mould),
      airway_("sprue::infusion::airway", setup.can_trap_air() ? mould.layout().size() : 0),
      pocket_of_("sprue::infusion::pocket_of_node", mould.layout().size()),
      open_pressure_("sprue::infusion::open_pressure", mould.layout().size()),
      pockets_(mould.comm(), {}),
      losses_("sprue::infusion::losses", airway_.size()),
      gains_("sprue::infusion::gains", airway_.size()) {
  set_all(pocket_of_, none);
  set_all(open_pressure_, setup.cavity_pressure - setup.base_pressure());
}

void Air::set_conditions(const Conditions& conditions) {
  holder_ = conditions.holder;
  has_new_holders_ = true;
  if (!setup_.can_trap_air()) return;
  set_all(airway_, forever);
  for (Index vent = 0; vent < count_of(setup_.vents); ++vent)
    if (conditions.drives[mould_.gates + vent] != Drive::closed)
      lower_to(setup_.vents[vent].pressure - setup_.base_pressure(), mould_.ports.airways().nodes(vent), airway_);
  mould_.layout().update_ghosts(airway_);
}

Air::Survey Air::survey(const Snapshot& part) const {
  return {find_voids(mould_, {holder_, airway_, pocket_of_, open_pressure_}, part), setup_.base_pressure()};
}

std::optional<double> Air::find_trap(const Snapshot& part) const {
  if (!setup_.can_trap_air()) return {};
  const Survey found = survey(part);
  std::optional<double> tolerance;
  for (const Void& own : found.list)
    if (found.is_trapped(own) || Survey::has_other_vent(own))
      tolerance =
          std::min(tolerance.value_or(forever),
                   trap_tolerance * std::max(own.volume, least_trap * mould_.reachable_volume) / std::abs(own.inflow));
  return tolerance;
}

bool Air::divide(Snapshot& part) {
  if (!setup_.can_trap_air()) return false;
  const Survey found = survey(part);
  std::vector<Fate> fates;
  std::vector<bool> is_new(part.pockets.size());
  bool has_changed = std::exchange(has_new_holders_, false) && !part.pockets.empty();
  for (std::size_t k = 0; k < found.list.size(); ++k) {
    const Void& own = found.list[k];
    Fate& fate = fates.emplace_back(Fate{own.pocket, Survey::has_other_vent(own) ? own.vent_pressure : own.pressure});
    const bool splits = own.pocket != none && own.volume > 0 && is_split_off(found.list, k);
    has_changed = has_changed || Survey::has_other_vent(own);
    if (!splits && !found.is_trapped(own)) continue;
    if (splits) is_new[own.pocket] = true;
    const Pocket pocket = splits ? part.pockets[own.pocket] : Pocket{found.base + own.pressure, part.time};
    fate.pocket = count_of(part.pockets);
    part.pockets.push_back(pocket);
    is_new.push_back(true);
    has_changed = true;
  }
  if (!has_changed) return false;
  mark_fates(found.of_node, to_device("sprue::infusion::fates", fates), pocket_of_, open_pressure_);
  leave_pockets(holder_, part.wet, pocket_of_);
  list_pockets(part);
  measure_air(part, is_new);
  mould_.layout().update_ghosts(pocket_of_);
  mould_.layout().update_ghosts(open_pressure_);
  return true;
}

void Air::keep(Archive& archive, const Archive::Roll& nodes, const Snapshot& part) {
  if (!setup_.can_trap_air()) return;
  sprue::keep(archive, "air.pocket", nodes, pocket_of_);
  sprue::keep(archive, "air.pressure", nodes, open_pressure_);
  if (!archive.is_loading()) return;
  has_new_holders_ = false;
  list_pockets(part);
}

void Air::list_pockets(const Snapshot& part) {
  const Index owned = mould_.layout().owned();
  const auto nodes = uninitialized<Index>("sprue::infusion::pocket_nodes", owned);
  const auto is_member = uninitialized<Flag>("sprue::infusion::is_member", owned);
  std::vector<Index> starts{0};
  for (Index pocket = 0; pocket < count_of(part.pockets); ++pocket) {
    mark_members(pocket_of_, pocket, is_member);
    starts.push_back(starts.back() + size_of(places_of(is_member, slice(nodes, starts.back(), owned))));
  }
  pockets_ = NodeSets(mould_.comm(), starts, head(nodes, starts.back()));
}

// A new pocket, or part of one, holds the air that its pressure and volume make. One that a gate has taken has none.
void Air::measure_air(Snapshot& part, const std::vector<bool>& is_new) const {
  const std::vector<double> volumes = pockets_.sums(part.room);
  for (std::size_t k = 0; k < volumes.size(); ++k)
    if (is_new[k] || !(volumes[k] > 0)) part.pockets[k].air = part.pockets[k].pressure * std::max(volumes[k], 0.0);
}

void Air::cancel_drains(const Snapshot& start, const In<Flag>& wet, const Out<double>& room) const {
  if (pockets_.size() == 0) return;
  list_losses_and_gains(pockets_.all_nodes(), mould_.darcy.pore_volume, start.room, wet, room, losses_, gains_);
  const std::vector<double> lost = pockets_.sums(losses_);
  const std::vector<double> gained = pockets_.sums(gains_);
  std::vector<double> shares;
  for (std::size_t k = 0; k < lost.size(); ++k) {
    const double moved = std::min(lost[k], gained[k]);
    shares.insert(shares.end(), {moved > 0 ? moved / lost[k] : 0, moved > 0 ? moved / gained[k] : 0});
  }
  offset(pockets_.all_nodes(), pocket_of_, shares_.holding(shares), losses_, gains_, room);
}

}  // namespace sprue::infusion
