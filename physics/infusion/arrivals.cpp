#include "physics/infusion/arrivals.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace sprue::infusion {
namespace {

struct Latest {
  double age;  // s since it filled
  Vec3 position;
  bool operator<(const Latest& other) const { return age < other.age; }
};

// On a fixed wet set the impulse grows by the pressure each second, so their ratio is the time since a node filled.
Latest latest_free_node(const Mould& mould, const In<Index>& holder, const NodeStates& before, const NodeStates& at) {
  const In<double> pore_volume = mould.darcy.pore_volume;
  using Least = Kokkos::MinLoc<double, Index>;
  Least::value_type least;
  Kokkos::parallel_reduce(
      "sprue::infusion::last_filled", Range(0, mould.layout().owned()),
      KOKKOS_LAMBDA(Index node, Least::value_type & best) {
        if (holder(node) != free_node || before.wet(node) != 0) return;
        // The last node of a sealed circuit fills without joining the wet set.
        const bool is_brimful = at.wet(node) == 0 && at.room(node) < 1e-3 * pore_volume(node) && at.inflow(node) > 0;
        if (!is_brimful && (at.wet(node) == 0 || !(at.pressure(node) > 0))) return;
        const double age = is_brimful ? 0 : at.impulse(node) / at.pressure(node);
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
  const NodeStates& at = end;
  const In<double> pore_volume = mould.darcy.pore_volume;
  const double step = end.time - start.time;
  const double time = end.time;
  Kokkos::parallel_for(
      "sprue::infusion::record_arrivals", Range(0, size_of(arrival_time)), KOKKOS_LAMBDA(Index node) {
        const double surplus = (1 - arrival_fill) * pore_volume(node) - at.room(node);
        if (surplus < 0 || arrival_time(node) >= 0) return;
        double age = step;  // a gate that has just opened
        if (at.pressure(node) > 0)
          age = time_behind_front(at.impulse(node), at.pressure(node));
        else if (at.inflow(node) > 0)
          age = surplus / at.inflow(node);
        arrival_time(node) = time - math::clamp(age, 0.0, step);
      });
}

std::optional<LastFilled> find_last_filled(const Mould& mould, const Conditions& conditions, const Snapshot& start,
                                           const Snapshot& end) {
  const Latest node = latest_free_node(mould, conditions.holder, start, end);
  constexpr double never = std::numeric_limits<double>::max();
  double age = node.age;
  for (std::size_t k = 0; k < end.ports.size(); ++k) {
    const PortState& port = end.ports[k];
    if (!port.is_full || start.ports[k].is_full) continue;
    if (conditions.ports[k].drive == Drive::vent && port.flow_rate < 0) age = std::min(age, port.room / port.flow_rate);
    if (conditions.ports[k].drive == Drive::pump && port.pressure > 0)
      age = std::min(age, port.impulse / port.pressure);
  }
  if (age == never) return {};
  return LastFilled{std::clamp(end.time - age, start.time, end.time),
                    node.age < never ? std::optional(node.position) : std::nullopt};
}

Vec3 centre_of_room(const Mould& mould, const Snapshot& part) {
  const NodeStates& at = part;
  const In<double> pore_volume = mould.darcy.pore_volume;
  const In<Vec3> points = mould.domain.points();
  std::array<double, 4> sums{};
  Kokkos::parallel_reduce(
      "sprue::infusion::centre_of_room", Range(0, mould.layout().owned()),
      KOKKOS_LAMBDA(Index node, double& x, double& y, double& z, double& volume) {
        const double room = math::clamp(at.room(node), 0.0, pore_volume(node));
        x += room * points(node).x;
        y += room * points(node).y;
        z += room * points(node).z;
        volume += room;
      },
      sums[0], sums[1], sums[2], sums[3]);
  mould.comm().sum_each(sums.data(), count_of(sums));
  return Vec3{sums[0], sums[1], sums[2]} / sums[3];
}

Out<double> fill_factors(const Mould& mould, const Snapshot& part) {
  const NodeStates& at = part;
  const In<double> pore_volume = mould.darcy.pore_volume;
  auto fill = uninitialized<double>("sprue::infusion::fill", at.room.size());
  Kokkos::parallel_for(
      "sprue::infusion::fill_factors", Range(0, size_of(fill)), KOKKOS_LAMBDA(Index node) {
        fill(node) = at.wet(node) != 0 ? 1 : fill_factor(at.room(node), pore_volume(node));
      });
  return fill;
}

}  // namespace sprue::infusion
