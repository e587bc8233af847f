#include "core/mesh/merge.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/mesh/description.hpp"
#include "core/mesh/point_tree.hpp"
#include "core/mesh/topology.hpp"

namespace sprue {
namespace {

struct Clusters {
  std::vector<Index> leader;  // of each node
  Index followers = 0;
};

// Each node that is still free takes the free ones near it. Nearness is not passed on, so no node moves further than
// the tolerance.
Clusters cluster(const std::vector<Vec3>& points, double tolerance) {
  const PointTree tree(points);
  Clusters clusters{std::vector<Index>(points.size(), none)};
  std::vector<Index> near;
  for (Index node = 0; node < count_of(points); ++node) {
    if (clusters.leader[node] != none) continue;
    clusters.leader[node] = node;
    tree.find(bounds_around(points[node], tolerance), near);
    for (const Index other : near) {
      if (clusters.leader[other] != none || norm(points[other] - points[node]) > tolerance) continue;
      clusters.leader[other] = node;
      ++clusters.followers;
    }
  }
  return clusters;
}

// An edge with no length at all is that of a collapsed cell, which merging puts right.
void refuse_swallowed_edges(const HostMesh& mesh, double tolerance, const Place& asked_at) {
  double shortest = Bounds::far;
  Element owner;
  for_each_cell(mesh, [&](Element cell) {
    const Index* corners = mesh.corners(cell.shape, cell.index);
    for (const auto& [a, b] : edges_of(cell.shape)) {
      const double length = norm(mesh.points[corners[a]] - mesh.points[corners[b]]);
      if (length == 0 || length >= shortest) continue;
      shortest = length;
      owner = cell;
    }
  });
  if (shortest > tolerance) return;
  throw InputError(
      asked_at,
      fmt::format("{} would collapse {}, which has an edge of {}", words::length(tolerance),
                  name_and_position(mesh, owner), words::length(shortest)),
      "Give a distance that spans the gaps and is well below the shortest edge. A bare number is in metres.");
}

}  // namespace

Index merge_nodes(HostMesh& mesh, double tolerance, const Place& asked_at) {
  refuse_swallowed_edges(mesh, tolerance, asked_at);
  const Clusters clusters = cluster(mesh.points, tolerance);
  for (const Shape shape : all_shapes)
    for (Index& node : mesh.blocks[shape].nodes) node = clusters.leader[node];
  return clusters.followers;
}

Index count_coincident_nodes(const HostMesh& mesh, double tolerance) {
  return cluster(mesh.points, tolerance).followers;
}

}  // namespace sprue
