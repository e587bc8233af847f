#include "physics/infusion/spill.hpp"

#include <array>

namespace sprue::infusion {
namespace {

enum Counter : Index { giver_count, taker_count };

struct Wetting {
  linalg::Csr conductance;
  In<Index> holder;
  Out<double> room;
  Out<Flag> wet;
  Spill::Work work;

  KOKKOS_INLINE_FUNCTION bool is_dry(Index node) const { return holder(node) == free_node && wet(node) == 0; }

  KOKKOS_INLINE_FUNCTION double coupling(Offset entry) const { return math::max(-conductance.values(entry), 0.0); }

  KOKKOS_INLINE_FUNCTION void add_giver(Index node) const {
    wet(node) = 1;
    work.givers(Kokkos::atomic_fetch_add(&work.counters(giver_count), 1)) = node;
  }

  // Returns 1 if the node was not yet a taker in this sweep.
  KOKKOS_INLINE_FUNCTION Index add_taker(Index node, Index sweep) const {
    if (Kokkos::atomic_exchange(&work.listed_in(node), sweep) == sweep) return 0;
    work.takers(Kokkos::atomic_fetch_add(&work.counters(taker_count), 1)) = node;
    return 1;
  }
};

// Where the givers of the last sweep and of this one stand in their list.
struct Givers {
  Index spent = 0;
  Index begin = 0;
  Index end = 0;
};

Index first_givers(const Wetting& w, const In<double>& pore_volume) {
  set_all(w.work.counters, 0);
  Index count = 0;
  Kokkos::parallel_reduce(
      "sprue::infusion::find_overfull", Range(0, w.conductance.rows()),
      KOKKOS_LAMBDA(Index node, Index & sum) {
        // Behind the front, a slight excess is only what the solve has left unbalanced.
        const double ignored = w.wet(node) != 0 ? 0.01 * pore_volume(node) : 0;
        if (w.holder(node) != free_node || !(w.room(node) < -ignored)) return;
        w.add_giver(node);
        ++sum;
      },
      count);
  return count;
}

struct Offer {
  double given = 0;     // m^3
  double stranded = 0;  // at givers that have no dry neighbour
  Index takers = 0;
};

// One launch wipes the spent givers' shares, sets the new givers', and lists the takers. A node on the border may
// take from another rank's giver, so it is always listed.
Offer offer(const Wetting& w, const Givers& givers, const In<Index>& border, Index sweep) {
  Offer total;
  Kokkos::parallel_reduce(
      "sprue::infusion::offer_excess", Range(givers.spent, givers.end + size_of(border)),
      KOKKOS_LAMBDA(Index place, double& given, double& stranded, Index& takers) {
        if (place >= givers.end) {
          if (w.is_dry(border(place - givers.end))) takers += w.add_taker(border(place - givers.end), sweep);
          return;
        }
        const Index node = w.work.givers(place);
        w.work.share(node) = 0;
        if (place < givers.begin) return;
        double couplings = 0;
        for (Offset k = w.conductance.starts(node); k < w.conductance.starts(node + 1); ++k) {
          const Index neighbour = w.conductance.columns(k);
          if (!w.is_dry(neighbour)) continue;
          couplings += w.coupling(k);
          if (neighbour < w.conductance.rows()) takers += w.add_taker(neighbour, sweep);
        }
        (couplings > 0 ? given : stranded) -= w.room(node);
        if (couplings > 0) w.work.share(node) = -w.room(node) / couplings;
        w.room(node) = 0;
      },
      total.given, total.stranded, total.takers);
  return total;
}

// Returns the number of takers that overflow in turn.
Index take(const Wetting& w, Index takers, double factor) {
  Index count = 0;
  Kokkos::parallel_reduce(
      "sprue::infusion::take_excess", Range(0, takers),
      KOKKOS_LAMBDA(Index place, Index & sum) {
        if (place == 0) w.work.counters(taker_count) = 0;
        const Index node = w.work.takers(place);
        double taken = 0;
        for (Offset k = w.conductance.starts(node); k < w.conductance.starts(node + 1); ++k)
          taken += w.coupling(k) * w.work.share(w.conductance.columns(k));
        w.room(node) -= factor * taken;
        if (!(w.room(node) < 0)) return;
        w.add_giver(node);
        ++sum;
      },
      count);
  return count;
}

}  // namespace

Spill::Spill(const Mould& mould)
    : mould_(mould),
      work_{Out<Index>("sprue::infusion::givers", mould.layout().owned()),
            Out<Index>("sprue::infusion::takers", mould.layout().owned()),
            Out<Index>("sprue::infusion::listed_in", mould.layout().owned()),
            Out<Index>("sprue::infusion::counters", 2), Out<double>("sprue::infusion::share", mould.layout().size())} {}

void Spill::pour(const In<Index>& holder, const Out<double>& room, const Out<Flag>& wet) {
  const Layout& layout = mould_.layout();
  const Wetting wetting{mould_.conductance(), holder, room, wet, work_};
  for (Givers givers{0, 0, first_givers(wetting, mould_.darcy.pore_volume)};;) {
    layout.update_ghosts(wet);
    const Offer local = offer(wetting, givers, layout.sent(), ++sweep_);
    std::array<double, 2> excess{local.given, local.stranded};
    mould_.comm().sum_each(excess.data(), 2);
    if (!(excess[0] > 0)) return;
    layout.update_ghosts(work_.share);
    // What is stranded would raise the pressure, and so push the rest of the front on.
    const Index overflowed = take(wetting, local.takers, 1 + excess[1] / excess[0]);
    givers = {givers.begin, givers.end, givers.end + overflowed};
  }
}

}  // namespace sprue::infusion
