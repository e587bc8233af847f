#include "physics/infusion/dry_places.hpp"

#include <array>

namespace sprue::infusion {
namespace {

// Each owned node's room, times one of its coordinates, or with axis 3 times 1.
Out<double> moments_of_room(const Mould& mould, const NodeStates& at, int axis) {
  const In<double> pore_volume = mould.darcy.pore_volume;
  const In<Vec3> points = mould.domain.points();
  auto moments = uninitialized<double>("sprue::infusion::moments_of_room", mould.layout().owned());
  Kokkos::parallel_for(
      "sprue::infusion::moments_of_room", Range(0, size_of(moments)), KOKKOS_LAMBDA(Index node) {
        const double room = at.wet(node) != 0 ? 0 : math::clamp(at.room(node), 0.0, pore_volume(node));
        moments(node) = axis < 3 ? room * points(node)[axis] : room;
      });
  return moments;
}

}  // namespace

std::optional<Vec3> centre_of_room(const Mould& mould, const Snapshot& part) {
  if (is_full(mould, part)) return {};
  std::array<double, 4> sums{};
  for (int axis = 0; axis < 4; ++axis) sums[axis] = mould.comm().sum(local_sum(moments_of_room(mould, part, axis)));
  if (!(sums[3] > 0)) return {};
  return Vec3{sums[0], sums[1], sums[2]} / sums[3];
}

std::vector<Outcome::DrySpot> dry_spots(const Mould& mould, const Air& air, const Snapshot& part) {
  if (part.pockets.empty()) return {};
  std::array<std::vector<double>, 4> sums;
  for (int axis = 0; axis < 4; ++axis) sums[axis] = air.pockets().sums(moments_of_room(mould, part, axis));
  std::vector<Outcome::DrySpot> spots;
  for (std::size_t k = 0; k < part.pockets.size(); ++k) {
    const Pocket& pocket = part.pockets[k];
    if (pocket.air > 0 && sums[3][k] > 0)
      spots.push_back(
          {Vec3{sums[0][k], sums[1][k], sums[2][k]} / sums[3][k], pocket.volume, pocket.pressure, pocket.trapped_at});
  }
  std::stable_sort(spots.begin(), spots.end(), [](const auto& a, const auto& b) { return a.volume > b.volume; });
  return spots;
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
