#include "physics/infusion/bands.hpp"

#include <algorithm>
#include <tuple>

#include "core/mesh/elements.hpp"
#include "physics/laminate/distances.hpp"

namespace sprue::infusion {
namespace {

// More share the wet nodes more evenly, but make the borders longer. This is the fastest on 2 and on 16 ranks.
constexpr int band_count = 6;

// Of the gates that are open from the start. The nearest node stands for a ball.
std::vector<Index> first_nodes(const Case& setup, const HostMesh& mesh) {
  std::vector<Index> nodes;
  for (const Gate& gate : setup.gates) {
    if (gate.open && gate.open->time != 0.0) continue;
    if (const std::optional<Ball>& ball = gate.site.ball) {
      const auto is_nearer = [&](const Vec3& a, const Vec3& b) {
        return norm(a - ball->centre) < norm(b - ball->centre);
      };
      const auto nearest = std::min_element(mesh.points.begin(), mesh.points.end(), is_nearer);
      nodes.push_back(static_cast<Index>(nearest - mesh.points.begin()));
    } else {
      const std::vector<Index> of_group = nodes_of(mesh, find_group(mesh, gate.site.name));
      nodes.insert(nodes.end(), of_group.begin(), of_group.end());
    }
  }
  return nodes;
}

}  // namespace

Bands bands_around_gates(const Case& setup, const HostMesh& mesh) {
  const std::vector<Index> starts = first_nodes(setup, mesh);
  if (starts.empty()) return {};
  const std::vector<double> distances = laminate::resin_distances(setup.structure, mesh, starts);
  std::vector<std::tuple<double, Shape, Index>> by_distance;
  for_each_cell(mesh, [&](Element cell) {
    by_distance.emplace_back(distances[*mesh.corners(cell.shape, cell.index)], cell.shape, cell.index);
  });
  std::sort(by_distance.begin(), by_distance.end());
  Bands bands{band_count, {}};
  for (const Shape shape : mesh.cell_shapes()) bands.of_cell[shape].resize(mesh.blocks[shape].size());
  for (std::size_t k = 0; k < by_distance.size(); ++k) {
    const auto& [distance, shape, cell] = by_distance[k];
    bands.of_cell[shape][cell] = static_cast<int>(k * bands.count / by_distance.size());
  }
  return bands;
}

}  // namespace sprue::infusion
