#include "physics/infusion/wet_set.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace sprue::infusion {
namespace {

// A set is the answer once the resin that it has in the wrong place is below this share of all the resin.
constexpr double misplaced_share = 1e-9;
// A method that has not found the answer in this many solves gives way to the next.
constexpr std::size_t patience = 40;

// The nodes that a search may change.
struct Candidates {
  In<Index> holder;
  In<Flag> was_wet;
  In<double> floor;

  KOKKOS_INLINE_FUNCTION bool hold(Index node) const { return holder(node) == free_node && was_wet(node) == 0; }
};

// About what the wet nodes would lack without their negative impulse.
double debt_of(const Candidates& candidates, const linalg::Csr& conductance, const In<Flag>& wet,
               const In<double>& impulse) {
  double volume = 0;
  Kokkos::parallel_reduce(
      "sprue::infusion::debt", Range(0, conductance.rows()),
      KOKKOS_LAMBDA(Index node, double& sum) {
        if (wet(node) <= candidates.was_wet(node)) return;
        const double shortfall = candidates.floor(node) - impulse(node);
        if (!(shortfall > 0) || !candidates.hold(node)) return;
        for (Offset k = conductance.starts(node); k < conductance.starts(node + 1); ++k)
          sum += conductance.columns(k) == node ? conductance.values(k) * shortfall : 0;
      },
      volume);
  return volume;
}

double overflow_of(const Candidates& candidates, const In<Flag>& wet, const In<double>& room) {
  double volume = 0;
  Kokkos::parallel_reduce(
      "sprue::infusion::overflow", Range(0, size_of(room)),
      KOKKOS_LAMBDA(Index node, double& sum) {
        if (wet(node) == 0 && !(room(node) >= 0) && candidates.hold(node)) sum -= room(node);
      },
      volume);
  return volume;
}

void add_and_remove(const Candidates& candidates, const In<Flag>& wet, const In<double>& impulse,
                    const In<double>& room, bool may_remove, const Out<Flag>& proposed) {
  Kokkos::parallel_for(
      "sprue::infusion::add_and_remove", Range(0, size_of(room)), KOKKOS_LAMBDA(Index node) {
        const bool changes = candidates.hold(node) &&
                             (wet(node) != 0 ? may_remove && impulse(node) < candidates.floor(node) : room(node) < 0);
        proposed(node) = changes ? 1 - wet(node) : wet(node);
      });
}

void remove_and_clip(const Candidates& candidates, const In<Flag>& wet, const In<double>& impulse,
                     const Out<Flag>& proposed, const Out<double>& clipped) {
  Kokkos::parallel_for(
      "sprue::infusion::remove_and_clip", Range(0, size_of(wet)), KOKKOS_LAMBDA(Index node) {
        const double given = impulse(node);
        const bool leaves = given < candidates.floor(node) && candidates.hold(node);
        clipped(node) = leaves ? candidates.floor(node) : given;
        proposed(node) = leaves ? 0 : wet(node);
      });
}

void hold_still(const In<Index>& nodes, const In<Flag>& wet, const In<double>& before, const Out<double>& room) {
  Kokkos::parallel_for(
      "sprue::infusion::hold_still", Range(0, size_of(nodes)),
      KOKKOS_LAMBDA(Index k) { room(nodes(k)) = wet(nodes(k)) != 0 ? 0 : before(nodes(k)); });
}

GlobalIndex fingerprint_of(const In<Index>& holder, const In<Flag>& wet, const Layout& layout) {
  const GlobalIndex first = layout.first();
  std::uint64_t total = 0;
  Kokkos::parallel_reduce(
      "sprue::infusion::fingerprint", Range(0, layout.owned()),
      KOKKOS_LAMBDA(Index node, std::uint64_t & sum) {
        std::uint64_t hash = static_cast<std::uint64_t>(first + node + 1) * 0x9e3779b97f4a7c15U;
        hash = (hash ^ hash >> 31) * 0xbf58476d1ce4e5b9U;
        sum += holder(node) == free_node && wet(node) != 0 ? hash ^ hash >> 29 : 0;
      },
      total);
  return layout.comm().sum(static_cast<GlobalIndex>(total >> 16));  // room for the sum over 32,768 ranks
}

// Among the nodes of a circuit that are dry in a trial set, the one that is least full.
struct Laggard {
  static constexpr double stays_dry = std::numeric_limits<double>::lowest();
  static constexpr double not_found = std::numeric_limits<double>::max();

  double fill;  // or `stays_dry`, if the proposed set has a dry node there anyway
  int rank;
  Index node;
  bool operator<(const Laggard& other) const { return fill < other.fill; }
};

Laggard find_laggard(const Mould& mould, const In<Index>& holder, const PieceSet& pieces, const In<Flag>& wet,
                     const In<Flag>& proposed, const In<double>& room) {
  using Least = Kokkos::MinLoc<double, Index>;
  const In<double> pore_volume = mould.darcy.pore_volume;
  Least::value_type least;
  Kokkos::parallel_reduce(
      "sprue::infusion::find_laggard", Range(0, size_of(room)),
      KOKKOS_LAMBDA(Index node, Least::value_type & best) {
        if (holder(node) != free_node || !pieces.holds(node) || (wet(node) != 0 && proposed(node) != 0)) return;
        const double fill = proposed(node) == 0 ? double{Laggard::stays_dry} : 1 - room(node) / pore_volume(node);
        if (!(fill < best.val)) return;
        best.val = fill;
        best.loc = node;
      },
      Least(least));
  return mould.comm().least(Laggard{least.val, mould.comm().rank(), least.loc});
}

}  // namespace

WetSet::WetSet(const Mould& mould, const Air& air, Front front)
    : mould_(mould),
      air_(air),
      front_(front),
      spill_(mould),
      wet_("sprue::infusion::trial_set", mould.layout().size()),
      proposed_("sprue::infusion::proposed_set", mould.layout().size()),
      room_("sprue::infusion::trial_room", mould.layout().owned()),
      spilt_room_("sprue::infusion::spilt_room", mould.layout().owned()),
      clipped_("sprue::infusion::clipped_impulse", mould.layout().size()) {}

void WetSet::begin(const Conditions& conditions, const Snapshot& start, const In<double>& load, const In<double>& floor,
                   const In<Flag>& guess) {
  load_ = load;
  floor_ = floor;
  conditions_ = &conditions;
  start_ = &start;
  method_ = front_ == Front::spill ? Method::rough_spill : Method::add_only;
  tried_.clear();
  Kokkos::deep_copy(Exec(), wet_, guess);
}

void WetSet::set_room(const In<double>& impulse, const In<Flag>& wet, const Out<double>& room) const {
  mould_.darcy.conductance.add_product(load_, impulse, room);
  // The first guess knows nothing of how the air pushes back.
  if (tried_.empty() && air_.pockets().size() > 0) hold_still(air_.pockets().all_nodes(), wet, start_->room, room);
  air_.cancel_drains(*start_, wet, room);
}

In<double> WetSet::present_room(const In<double>& impulse) {
  if (!std::exchange(has_room_, true)) set_room(impulse, wet_, room_);
  return room_;
}

// Most sets fail by their debt alone, which takes no product with the matrix.
bool WetSet::is_settled(const In<double>& impulse) {
  const Candidates candidates{conditions_->holder, start_->wet, floor_};
  double allowed = misplaced_share * (mould_.volume - start_->room_left);
  if (method_ != Method::add_only)
    allowed -= mould_.comm().sum(debt_of(candidates, mould_.conductance(), wet_, impulse));
  return allowed >= 0 && mould_.comm().sum(overflow_of(candidates, wet_, present_room(impulse))) <= allowed;
}

// Has the present set solved again, exactly. What the rough solves made of other sets proves nothing about them.
bool WetSet::polish() {
  method_ = Method::spill;
  tried_ = {tried_.back()};
  return true;
}

bool WetSet::revise(const In<double>& impulse) {
  has_room_ = false;
  if (!tried_.empty() && is_settled(impulse)) return is_rough() && polish();
  while (true) {
    propose(impulse);
    const GlobalIndex fingerprint = fingerprint_of(conditions_->holder, proposed_, mould_.layout());
    if (method_ == Method::add_only) {
      if (!tried_.empty() && fingerprint == tried_.back()) return false;
    } else if (tried_.size() >= patience * (method_ == Method::add_and_remove ? 2 : 1) ||
               std::find(tried_.begin(), tried_.end(), fingerprint) != tried_.end()) {
      if (is_rough()) return polish();
      method_ = method_ == Method::spill ? Method::add_and_remove : Method::add_only;
      continue;
    }
    tried_.push_back(fingerprint);
    std::swap(wet_, proposed_);
    return true;
  }
}

void WetSet::propose(const In<double>& impulse) {
  const Candidates candidates{conditions_->holder, start_->wet, floor_};
  if (method_ == Method::rough_spill || method_ == Method::spill) {
    remove_and_clip(candidates, wet_, impulse, proposed_, clipped_);
    set_room(clipped_, proposed_, spilt_room_);
    spill_.pour(conditions_->holder, spilt_room_, proposed_);
  } else {
    add_and_remove(candidates, wet_, impulse, present_room(impulse), method_ == Method::add_and_remove, proposed_);
    mould_.layout().update_ghosts(proposed_);
  }
  for (const SealedCircuit& circuit : conditions_->sealed) leave_one_dry(circuit, present_room(impulse));
}

// With all its nodes wet, a sealed circuit's pressure would have nothing to refer to.
void WetSet::leave_one_dry(const SealedCircuit& circuit, const In<double>& room) {
  const Laggard laggard = find_laggard(mould_, conditions_->holder, circuit.pieces, wet_, proposed_, room);
  if (laggard.fill == Laggard::stays_dry || laggard.fill == Laggard::not_found) return;
  if (laggard.rank == mould_.comm().rank())
    Kokkos::deep_copy(slice(proposed_, laggard.node, laggard.node + 1), Flag{0});
  mould_.layout().update_ghosts(proposed_);
}

}  // namespace sprue::infusion
