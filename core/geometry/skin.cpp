#include "core/geometry/skin.hpp"

#include <map>
#include <queue>

#include "core/mesh/unions.hpp"

namespace sprue {
namespace {

// The cosine of 30 degrees: a surface or an edge that turns by more has a corner.
constexpr double smoothness = 0.866;

// The lines of a group that meet at each node.
class Network {
 public:
  Network(const HostMesh& mesh, const Group& lines) : mesh_(mesh), lines_(lines) {
    for (const Index line : lines.members[Shape::line])
      for (int end = 0; end < 2; ++end) at_[mesh.corners(Shape::line, line)[end]].push_back(line);
  }

  Index nearest_node(const Vec3& point) const {
    const Index* ends = mesh_.corners(Shape::line, nearest_in(mesh_, lines_, point).element.index);
    return norm(mesh_.points[ends[0]] - point) <= norm(mesh_.points[ends[1]] - point) ? ends[0] : ends[1];
  }

  // Adds the lines that go on smoothly from `first`, beyond its end `node`.
  void follow(Index first, Index node, std::vector<Index>& chain) const {
    for (Index line = first; at_.at(node).size() == 2;) {
      const std::vector<Index>& both = at_.at(node);
      const Index next = both[0] == line ? both[1] : both[0];
      if (next == first || -dot(normalized(along(line, node)), normalized(along(next, node))) < smoothness) return;
      chain.push_back(line = next);
      node = other_end(line, node);
    }
  }

  // Dijkstra's method. It adds the lines of the shortest way, and returns whether there is one.
  bool connect(Index start, Index goal, std::vector<Index>& chain) const {
    using Way = std::tuple<double, Index, Index>;  // its length, its last node and the line that leads there
    std::priority_queue<Way, std::vector<Way>, std::greater<>> queue;
    std::map<Index, Index> reached_by;
    for (queue.emplace(0, start, none); !queue.empty() && reached_by.count(goal) == 0;) {
      const auto [length, node, last] = queue.top();
      queue.pop();
      if (!reached_by.emplace(node, last).second) continue;
      for (const Index line : at_.at(node))
        queue.emplace(length + norm(along(line, node)), other_end(line, node), line);
    }
    if (reached_by.count(goal) == 0) return false;
    for (Index node = goal; node != start; node = other_end(chain.back(), node)) chain.push_back(reached_by.at(node));
    return true;
  }

 private:
  Index other_end(Index line, Index node) const {
    const Index* ends = mesh_.corners(Shape::line, line);
    return ends[0] == node ? ends[1] : ends[0];
  }
  Vec3 along(Index line, Index from) const { return mesh_.points[other_end(line, from)] - mesh_.points[from]; }

  const HostMesh& mesh_;
  const Group& lines_;
  std::map<Index, std::vector<Index>> at_;
};

}  // namespace

Skin::Skin(HostMesh& mesh) : mesh_(mesh) {
  shell_.points = mesh.points;
  if (mesh.dimension() == 2) {
    for (const Shape shape : mesh.cell_shapes()) shell_.blocks[shape] = mesh.blocks[shape];
  } else {
    const PerCell<Index> kinds = kinds_of_cells(mesh);
    for_each_side(mesh, [&](const std::vector<CellSide>& sides) {
      const CellSide side = sides.front();
      if (sides.size() > 1 && kinds[side.cell()] == kinds[sides[1].cell()]) return;
      add_element(shell_, side.side_shape(), nodes_of(mesh, side).data(), 0);
      sides_[side.side_shape()].push_back(side);
    });
  }
  for_each_side(shell_, [&](const std::vector<CellSide>& sides) {
    if (sides.size() == 2 &&
        -dot(outward_normal_of(shell_, sides[0]), outward_normal_of(shell_, sides[1])) >= smoothness)
      return smooth_joints_.push_back({sides[0].cell(), sides[1].cell()});
    const Index line = add_element(shell_, Shape::line, nodes_of(shell_, sides.front()).data(), 0);
    edges_.members[Shape::line].push_back(line);
    if (sides.size() == 1) free_edges_.members[Shape::line].push_back(line);
  });
}

Group Skin::patch_at(const Vec3& point) {
  Unions patches(shell_);
  for (const auto& [a, b] : smooth_joints_) patches.join(a, b);
  const Index wanted = patches.root(nearest_in(shell_, all_cells(shell_), point).element);
  Group patch;
  for_each_cell(shell_, [&](Element cell) {
    if (patches.root(cell) == wanted) patch.members[cell.shape].push_back(cell.index);
  });
  if (mesh_.dimension() == 2) return patch;
  std::vector<CellSide> sides;
  for_each_member(patch, [&](Element cell) { sides.push_back(sides_[cell.shape][cell.index]); });
  return add_sides(mesh_, sides);
}

Group Skin::edge_at(const Vec3& point) {
  if (edges_.members[Shape::line].empty()) return {};
  const Network network(shell_, edges_);
  const Index first = nearest_in(shell_, edges_, point).element.index;
  std::vector<Index> chain{first};
  for (int end = 0; end < 2; ++end) network.follow(first, shell_.corners(Shape::line, first)[end], chain);
  return add_edges(chain);
}

Group Skin::edge_through(const std::vector<Vec3>& points) {
  const Group& edges = mesh_.dimension() == 2 ? free_edges_ : edges_;
  if (edges.members[Shape::line].empty()) return {};
  const Network network(shell_, edges);
  std::vector<Index> chain;
  for (std::size_t k = 1; k < points.size(); ++k)
    if (!network.connect(network.nearest_node(points[k - 1]), network.nearest_node(points[k]), chain)) return {};
  return add_edges(chain);
}

Group Skin::add_edges(const std::vector<Index>& edges) {
  std::map<std::array<Index, 4>, Index> known;
  for (Index line = 0; line < mesh_.blocks[Shape::line].size(); ++line)
    known.emplace(sorted_nodes_of(mesh_, Element{Shape::line, line}), line);
  Group group;
  for (const Index edge : edges) {
    const auto [entry, is_new] = known.try_emplace(sorted_nodes_of(shell_, Element{Shape::line, edge}));
    if (is_new) entry->second = add_element(mesh_, Shape::line, shell_.corners(Shape::line, edge), 0);
    group.members[Shape::line].push_back(entry->second);
  }
  sort_unique(group.members[Shape::line]);
  return group;
}

}  // namespace sprue
