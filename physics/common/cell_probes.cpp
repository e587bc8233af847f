#include "physics/common/cell_probes.hpp"

#include <algorithm>
#include <set>

#include "physics/common/probe.hpp"

namespace sprue {
namespace {

using Share = CellProbes::Share;

// Cells that the point has moved away from keep this weight, so that a point on a wall has some to extrapolate from.
constexpr double least_weight = 0.01;
// Limits how far the weights may go below 0 to extrapolate.
constexpr double reluctance = 0.01;
// A point within this share of a cell's depth from a face lies in the cells on both sides.
constexpr double touching = 1e-6;

struct Surroundings {
  std::vector<Share> shares;  // each lever runs from the cell's centre to the point
  std::set<Index> regions;    // that the point lies in
};

// The cells round the nodes of the one that holds the point, in the first of its regions.
Surroundings cells_around(const fv::Mesh& mesh, const std::vector<Vec3>& centres, const fem::Location& location) {
  const HostMesh& host = mesh.domain().part().mesh;
  const fem::Stencil& stencil = location.stencil;
  if (stencil.size == 0) return {};
  Surroundings found;
  for (Index cell = 0; cell < count_of(centres); ++cell) {
    const Element element = mesh.elements()[cell];
    const Index* corners = host.corners(element.shape, element.index);
    const Index* end = corners + corner_count(element.shape);
    int common = 0;
    double closeness = 0;
    for (int k = 0; k < stencil.size; ++k) {
      if (std::find(corners, end, stencil.node[k]) == end) continue;
      ++common;
      closeness += stencil.weight[k];
    }
    if (common == stencil.size || closeness > 1 - touching) found.regions.insert(mesh.regions()[cell]);
    if (common > 0)
      found.shares.push_back({cell, closeness * closeness + least_weight, location.position - centres[cell]});
  }
  const auto is_foreign = [&](const Share& share) { return mesh.regions()[share.cell] != *found.regions.begin(); };
  found.shares.erase(std::remove_if(found.shares.begin(), found.shares.end(), is_foreign), found.shares.end());
  return found;
}

Vec3 mean_lever(const std::vector<Share>& shares) {
  Vec3 mean;
  for (const Share& share : shares) mean += share.weight * share.lever;
  return mean;
}

// Tilts the weights until their centre is the point, as far as the cells allow. With such weights, half of each
// gradient's step gives a parabola exactly. What is left of the offset keeps linear fields exact.
void centre_on_point(std::vector<Share>& shares) {
  double total = 0;
  for (const Share& share : shares) total += share.weight;
  for (Share& share : shares) share.weight /= total;
  const Vec3 offset = mean_lever(shares);
  Mat3 scatter = reluctance * outer(offset, offset);
  for (const Share& share : shares) scatter += share.weight * outer(share.lever - offset, share.lever - offset);
  if (trace(scatter) > 0) {
    const Vec3 tilt = inverse(scatter + identity_times(1e-7 * trace(scatter))) * offset;
    for (Share& share : shares) share.weight *= 1 - dot(tilt, share.lever - offset);
  }
  const Vec3 left = mean_lever(shares);
  for (Share& share : shares) share.lever = 0.5 * (share.lever + left);
}

void interpolate(const In<Index>& starts, const In<Share>& shares, const In<double>& field, const In<Vec3>& gradients,
                 int width, const Out<PointValue>& readings) {
  Kokkos::parallel_for(
      "sprue::probes::read", Range(0, size_of(readings)), KOKKOS_LAMBDA(Index reading) {
        PointValue sum;
        for (Index k = starts(reading / width); k < starts(reading / width + 1); ++k) {
          const Index at = shares(k).cell * width + reading % width;
          sum.value += shares(k).weight * (field(at) + dot(gradients(at), shares(k).lever));
          sum.gradient += shares(k).weight * gradients(at);
        }
        readings(reading) = sum;
      });
}

}  // namespace

CellProbes::CellProbes(const fv::Mesh& mesh, const std::vector<Probe>& probes) : comm_(mesh.comm()) {
  const std::vector<Vec3> centres = probes.empty() ? std::vector<Vec3>() : to_host(mesh.grid().centres);
  std::vector<Index> starts{0};
  std::vector<Share> all;
  for (const Probe& probe : probes) {
    auto [shares, regions] = cells_around(mesh, centres, place_probe(mesh.domain(), probe.position, probe.place));
    chosen_regions_.push_back(comm_.max(regions.size() > 1 ? *regions.begin() : none));
    centre_on_point(shares);
    all.insert(all.end(), shares.begin(), shares.end());
    starts.push_back(count_of(all));
  }
  starts_ = to_device("sprue::probes::starts", starts);
  shares_ = to_device("sprue::probes::shares", all);
}

std::vector<PointValue> CellProbes::read(const In<double>& field, const In<Vec3>& gradients, int width) const {
  const Out<PointValue> readings = readings_.take((starts_.size() - 1) * width);
  if (readings.size() == 0) return {};
  interpolate(starts_, shares_, field, gradients, width, readings);
  std::vector<PointValue> values = to_host(readings);
  comm_.sum_each(&values.front().value, count_of(values) * width_of<PointValue>);
  return values;
}

}  // namespace sprue
