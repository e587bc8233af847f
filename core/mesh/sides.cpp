#include "core/mesh/sides.hpp"

#include <limits>
#include <map>

#include "core/mesh/matching.hpp"

namespace sprue {
namespace {

constexpr Index no_corner = std::numeric_limits<Index>::max();

// A sorting network: it has no branches to mispredict.
std::array<Index, 4> ascending(std::array<Index, 4> nodes) {
  const auto order = [&](int a, int b) {
    const Index lower = std::min(nodes[a], nodes[b]);
    nodes[b] = std::max(nodes[a], nodes[b]);
    nodes[a] = lower;
  };
  order(0, 1);
  order(2, 3);
  order(0, 2);
  order(1, 3);
  order(1, 2);
  return nodes;
}

}  // namespace

std::array<Index, 4> nodes_of(const HostMesh& mesh, CellSide side) {
  const Side& local = sides_of(side.shape)[side.side];
  const Index* corners = mesh.corners(side.shape, side.index);
  const int count = corner_count(local.shape);
  const auto node = [&](int k) { return k < count ? corners[local.corners[k]] : no_corner; };
  return {node(0), node(1), node(2), node(3)};
}

std::array<Index, 4> sorted_nodes_of(const HostMesh& mesh, CellSide side) { return ascending(nodes_of(mesh, side)); }

std::array<Index, 4> sorted_nodes_of(const HostMesh& mesh, Element element) {
  std::array<Index, 4> nodes{no_corner, no_corner, no_corner, no_corner};
  std::copy_n(mesh.corners(element.shape, element.index), std::min(corner_count(element.shape), 4), nodes.begin());
  return ascending(nodes);
}

std::vector<Vec3> positions_of(const HostMesh& mesh, CellSide side) {
  const std::array<Index, 4> nodes = nodes_of(mesh, side);
  std::vector<Vec3> positions(corner_count(side.side_shape()));
  for (Index k = 0; k < count_of(positions); ++k) positions[k] = mesh.points[nodes[k]];
  return positions;
}

Vec3 outward_normal_of(const HostMesh& mesh, CellSide side) {
  const std::vector<Vec3> at = positions_of(mesh, side);
  const Vec3 outward = centre_of(mesh, side) - mesh.centre(side.shape, side.index);
  if (at.size() == 2) return normalized(perpendicular_part(outward, normalized(at[1] - at[0])));
  const Vec3 normal = normalized(cross(at[2] - at[0], at.back() - at[1]));
  return std::copysign(1.0, dot(normal, outward)) * normal;
}

Vec3 centre_of(const HostMesh& mesh, CellSide side) {
  const std::array<Index, 4> nodes = nodes_of(mesh, side);
  const int count = corner_count(side.side_shape());
  Vec3 sum;
  for (int k = 0; k < count; ++k) sum += mesh.points[nodes[k]];
  return sum / count;
}

void for_each_side(const HostMesh& mesh, const std::function<void(const std::vector<CellSide>&)>& visit) {
  const auto for_each_cell_side = [&](const auto& take) {
    for_each_cell(mesh, [&](Element cell) {
      for (int side = 0; side < sides_of(cell.shape).size(); ++side)
        take(CellSide{cell.index, cell.shape, static_cast<std::uint8_t>(side)});
    });
  };
  const auto key_of = [&](CellSide side) { return sorted_nodes_of(mesh, side); };
  for_each_match<CellSide>(mesh.node_count(), for_each_cell_side, key_of, visit);
}

Group add_sides(HostMesh& mesh, const std::vector<CellSide>& sides) {
  Group group;
  for (const Shape shape : {Shape::point, Shape::line, Shape::triangle, Shape::quadrilateral}) {
    const auto has_shape = [&](CellSide side) { return side.side_shape() == shape; };
    if (std::none_of(sides.begin(), sides.end(), has_shape)) continue;
    std::map<std::array<Index, 4>, Index> known;
    for (Index element = 0; element < mesh.blocks[shape].size(); ++element)
      known.emplace(sorted_nodes_of(mesh, Element{shape, element}), element);
    for (const CellSide side : sides) {
      if (!has_shape(side)) continue;
      const std::array<Index, 4> nodes = nodes_of(mesh, side);
      const auto [entry, is_new] = known.try_emplace(ascending(nodes));
      if (is_new) entry->second = add_element(mesh, shape, nodes.data(), 0);
      group.members[shape].push_back(entry->second);
    }
    sort_unique(group.members[shape]);
  }
  return group;
}

}  // namespace sprue
