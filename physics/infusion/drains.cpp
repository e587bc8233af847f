#include "physics/infusion/drains.hpp"

#include <algorithm>

namespace sprue::infusion {
namespace {

// A front is held up once its drained nodes lose this share of what its others gain.
constexpr double held_up = 0.8;
// At a front that moves on, a node may owe this many times its pore volume.
constexpr double most_debt = 4;

bool has_way_out(const Snapshot& part) {
  return std::any_of(part.ports.begin(), part.ports.end(),
                     [&](const PortState& port) { return port.is_full && port.flow_rate < -1e-6 * throughput(part); });
}

// A wet node below the air's pressure drains its dry neighbours too, and only wrong couplings can put it there.
void mark_culprits(const Mould& mould, const In<Index>& holder, const In<Index>& pocket_of, const Snapshot& part,
                   const Out<Flag>& is_culprit) {
  const bool is_held_up = part.front_drain > held_up * part.front_flow;
  const In<double> pore_volume = mould.darcy.pore_volume;
  const NodeStates& at = part;
  Kokkos::parallel_for(
      "sprue::infusion::mark_culprits", Range(0, size_of(is_culprit)), KOKKOS_LAMBDA(Index node) {
        const bool is_drained = at.wet(node) == 0 && pocket_of(node) == none && at.inflow(node) < 0 &&
                                (is_held_up || at.room(node) > (1 + most_debt) * pore_volume(node));
        const bool is_sucking = is_held_up && holder(node) == free_node && at.pressure(node) < 0;
        is_culprit(node) = is_drained || is_sucking ? 1 : 0;
      });
}

// Both ends of a coupling decide alike, so the matrix stays symmetric. Returns the culprits that changed.
Index lump_wrong_couplings(const linalg::Csr& conductance, const In<Flag>& is_culprit, const Out<double>& values) {
  Index changed = 0;
  Kokkos::parallel_reduce(
      "sprue::infusion::lump_wrong_couplings", Range(0, conductance.rows()),
      KOKKOS_LAMBDA(Index node, Index & count) {
        Offset diagonal = 0;
        double moved = 0;
        for (Offset k = conductance.starts(node); k < conductance.starts(node + 1); ++k) {
          const Index neighbour = conductance.columns(k);
          if (neighbour == node) {
            diagonal = k;
          } else if (values(k) > 0 && (is_culprit(node) != 0 || is_culprit(neighbour) != 0)) {
            moved += values(k);
            values(k) = 0;
          }
        }
        values(diagonal) += moved;
        count += is_culprit(node) != 0 && moved > 1e-12 * values(diagonal) ? 1 : 0;
      },
      changed);
  return changed;
}

}  // namespace

bool may_drain_without_end(const Snapshot& part) {
  return part.front_drain > least_flow * throughput(part) && has_way_out(part);
}

bool stop_drains(const Mould& mould, const Conditions& conditions, const Air& air, const Snapshot& part,
                 const Out<double>& values) {
  const auto is_culprit = uninitialized<Flag>("sprue::infusion::is_culprit", mould.layout().size());
  mark_culprits(mould, conditions.holder, air.pocket_of(), part, is_culprit);
  return mould.comm().any(lump_wrong_couplings(mould.conductance(), is_culprit, values) > 0);
}

}  // namespace sprue::infusion
