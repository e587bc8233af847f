#include "physics/infusion/spill.hpp"

#include <array>

#include "core/device/wide.hpp"
#include "linalg/sparse/product.hpp"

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

// Where the givers of the last sweep and of this one stand in their list. Only the device knows how many there are, so
// that a sweep need wait for it only once.
struct Givers {
  Index spent = 0;
  Index begin = 0;
  Index most = 0;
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
  Index givers = 0;
};

// One launch wipes the spent givers' shares, sets the new givers', and lists the takers.
Offer offer(const Wetting& w, const Givers& givers, Index sweep) {
  Offer total;
  Kokkos::parallel_reduce(
      "sprue::infusion::offer_excess", Range(givers.spent, givers.begin + givers.most),
      KOKKOS_LAMBDA(Index place, double& given, double& stranded, Index& takers, Index& count) {
        if (place >= w.work.counters(giver_count)) return;
        const Index node = w.work.givers(place);
        w.work.share(node) = 0;
        if (place < givers.begin) return;
        ++count;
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
      total.given, total.stranded, total.takers, total.givers);
  return total;
}

// Lists the takers of other ranks' givers, and returns their number.
Index take_from_ghosts(const Wetting& w, const linalg::Csr& beside_ghosts, Index sweep) {
  Index count = 0;
  Kokkos::parallel_reduce(
      "sprue::infusion::take_from_ghosts", Range(0, beside_ghosts.rows()),
      KOKKOS_LAMBDA(Index ghost, Index & takers) {
        if (w.work.share(w.conductance.rows() + ghost) == 0) return;
        for (Offset k = beside_ghosts.starts(ghost); k < beside_ghosts.starts(ghost + 1); ++k)
          if (w.is_dry(beside_ghosts.columns(k))) takers += w.add_taker(beside_ghosts.columns(k), sweep);
      },
      count);
  return count;
}

// Those that overflow are the next givers.
void take(const Wetting& w, Index takers, double factor) {
  wide_for(
      "sprue::infusion::take_excess", Range(0, takers), 20, KOKKOS_LAMBDA(Index place) {
        if (place == 0) w.work.counters(taker_count) = 0;
        const Index node = w.work.takers(place);
        double taken = 0;
        for (Offset k = w.conductance.starts(node); k < w.conductance.starts(node + 1); ++k)
          taken += w.coupling(k) * w.work.share(w.conductance.columns(k));
        w.room(node) -= factor * taken;
        if (w.room(node) < 0) w.add_giver(node);
      });
}

}  // namespace

Spill::Spill(const Mould& mould)
    : mould_(mould),
      beside_ghosts_(linalg::ghost_columns(mould.conductance(), mould.layout().size())),
      work_{Out<Index>("sprue::infusion::givers", mould.layout().owned()),
            Out<Index>("sprue::infusion::takers", mould.layout().owned()),
            Out<Index>("sprue::infusion::listed_in", mould.layout().owned()),
            Out<Index>("sprue::infusion::counters", 2), Out<double>("sprue::infusion::share", mould.layout().size())} {}

void Spill::pour(const In<Index>& holder, const Out<double>& room, const Out<Flag>& wet) {
  const Layout& layout = mould_.layout();
  const Wetting wetting{mould_.conductance(), holder, room, wet, work_};
  for (Givers givers{0, 0, first_givers(wetting, mould_.darcy.pore_volume)};;) {
    layout.update_ghosts(wet);
    Offer local = offer(wetting, givers, ++sweep_);
    layout.begin_update(work_.share, 1);
    std::array<double, 2> excess{local.given, local.stranded};
    mould_.comm().sum_each(excess.data(), 2);
    layout.end_update();
    if (!(excess[0] > 0)) return;
    if (!layout.ghosts().empty()) local.takers += take_from_ghosts(wetting, beside_ghosts_, sweep_);
    // What is stranded would raise the pressure, and so push the rest of the front on.
    take(wetting, local.takers, 1 + excess[1] / excess[0]);
    givers = {givers.begin, givers.begin + local.givers, local.takers};
  }
}

}  // namespace sprue::infusion
