#include "physics/infusion/arrivals.hpp"

#include <algorithm>
#include <limits>

namespace sprue::infusion {
namespace {

struct Latest {
  double age;  // s since it filled
  Vec3 position;
  bool operator<(const Latest& other) const { return age < other.age; }
};

// The two ends of a step.
struct Passage {
  Passage(const Mould& mould, const Snapshot& start, const Snapshot& end)
      : before(start), at(end), fluidity(end.fluidity), has_mean_pressures(mould.darcy.compaction) {}

  // What the impulse of a node that the step has wetted grows by each second.
  KOKKOS_INLINE_FUNCTION double above_air(Index node) const {
    return at.wet(node) != 0 && at.pressure(node) != 0 ? at.pressure(node) - fluidity * before.lift(node) : 0;
  }

  // A node that is only just full has no impulse yet, though it was half full a while ago. If it was filling at the
  // start, that tells when.
  KOKKOS_INLINE_FUNCTION double age_of_wetted(Index node, double pore_volume, double step) const {
    const double age = time_behind_front(at.impulse(node), above_air(node));
    if (!(before.inflow(node) > 0)) return age;
    return math::max(age, step - (before.room(node) - (1 - arrival_fill) * pore_volume) / before.inflow(node));
  }

  NodeStates before;
  NodeStates at;
  double fluidity;
  bool has_mean_pressures;  // over the step, which tell nothing of times within it
};

// On a fixed wet set the impulse grows by the pressure each second, so their ratio is the time since a node filled.
Latest latest_free_node(const Mould& mould, const In<Index>& holder, const Passage& passage) {
  constexpr double any_pressure = 1e5;  // Pa; it ranks the nodes by their impulse alone
  const In<double> pore_volume = mould.darcy.pore_volume;
  using Least = Kokkos::MinLoc<double, Index>;
  Least::value_type least;
  Kokkos::parallel_reduce(
      "sprue::infusion::last_filled", Range(0, mould.layout().owned()),
      KOKKOS_LAMBDA(Index node, Least::value_type & best) {
        const NodeStates& at = passage.at;
        if (holder(node) != free_node || passage.before.wet(node) != 0) return;
        // The last node of a sealed circuit fills without joining the wet set.
        const bool is_brimful = at.wet(node) == 0 && at.room(node) < 1e-3 * pore_volume(node) && at.inflow(node) > 0;
        if (!is_brimful && !(passage.above_air(node) > 0)) return;
        const double pressure = passage.has_mean_pressures ? any_pressure : passage.above_air(node);
        const double age = is_brimful ? 0 : at.impulse(node) / pressure;
        if (!(age < best.val)) return;
        best.val = age;
        best.loc = node;
      },
      Least(least));
  const bool is_found = least.val < std::numeric_limits<double>::max();
  return mould.comm().least(Latest{least.val, is_found ? mould.domain.part().mesh.points[least.loc] : Vec3()});
}

}  // namespace

void record_arrivals(const Mould& mould, const Snapshot& start, const Snapshot& end, const Out<double>& arrival_time) {
  const Passage passage(mould, start, end);
  const In<double> pore_volume = mould.darcy.pore_volume;
  const double step = end.time - start.time;
  const double time = end.time;
  Kokkos::parallel_for(
      "sprue::infusion::record_arrivals", Range(0, size_of(arrival_time)), KOKKOS_LAMBDA(Index node) {
        const NodeStates& at = passage.at;
        const double surplus = (1 - arrival_fill) * pore_volume(node) - at.room(node);
        if (surplus < 0 || arrival_time(node) >= 0) return;
        double age = step;  // a gate that has just opened
        if (passage.above_air(node) > 0)
          age = passage.has_mean_pressures ? step / 2 : passage.age_of_wetted(node, pore_volume(node), step);
        else if (at.inflow(node) > 0)
          age = surplus / at.inflow(node);
        arrival_time(node) = time - math::clamp(age, 0.0, step);
      });
}

std::optional<LastFilled> find_last_filled(const Mould& mould, const Conditions& conditions, const Snapshot& start,
                                           const Snapshot& end) {
  const Latest node = latest_free_node(mould, conditions.holder, {mould, start, end});
  constexpr double never = std::numeric_limits<double>::max();
  double age = node.age;
  for (std::size_t k = 0; k < end.ports.size(); ++k) {
    const PortState& port = end.ports[k];
    if (!port.is_full || start.ports[k].is_full) continue;
    if (conditions.drives[k] == Drive::vent && port.flow_rate < 0) age = std::min(age, port.injected / port.flow_rate);
    if (conditions.drives[k] == Drive::pump && port.pressure > 0) age = std::min(age, port.impulse / port.pressure);
  }
  if (age == never) return {};
  return LastFilled{std::clamp(end.time - age, start.time, end.time),
                    node.age < never ? std::optional(node.position) : std::nullopt};
}

}  // namespace sprue::infusion
