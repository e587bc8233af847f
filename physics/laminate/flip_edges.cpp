#include "physics/laminate/flip_edges.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace sprue::laminate {
namespace {

constexpr double mildest_ratio = 10.001;
// The sine of the largest fold that counts as flat. It allows for coordinates that were rounded in a file.
constexpr double flatness = 1e-3;

bool is_strongly_anisotropic(const Preform& preform) {
  const std::array<double, 3> k = preform.principal();
  return std::max(k[0] / k[1], k[1] / k[0]) > mildest_ratio;
}

// Triangles get the same number if they are in the same groups.
std::vector<Index> group_signatures(const HostMesh& mesh) {
  std::vector<Index> signatures(mesh.blocks[Shape::triangle].size(), 0);
  Index count = 1;
  for (const Group& group : mesh.groups) {
    std::map<Index, Index> with_group;
    for (const Index triangle : group.members[Shape::triangle]) {
      const auto [entry, is_new] = with_group.emplace(signatures[triangle], count);
      if (is_new) ++count;
      signatures[triangle] = entry->second;
    }
  }
  return signatures;
}

class Flipper {
 public:
  Flipper(HostMesh& mesh, const std::vector<Preform>& preforms, const std::vector<Index>& preform_of)
      : mesh_(mesh),
        preforms_(preforms),
        preform_of_(preform_of),
        signatures_(group_signatures(mesh)),
        is_in_set_(mesh.points.size()) {
    for (const Index node : mesh.blocks[Shape::point].nodes) is_in_set_[node] = true;
    for (Index triangle = 0; triangle < count_of(preform_of); ++triangle)
      for (int k = 0; k < 3; ++k) {
        const Ends ends = side(Shape::triangle, triangle, k);
        Edge& edge = edges_[key(ends)];
        if (edge.triangles[1] != none) edge.is_fixed = true;
        edge.triangles[edge.triangles[0] == none ? 0 : 1] = triangle;
        if (is_strongly_anisotropic(preforms[preform_of[triangle]])) suspects_.push_back(ends);
      }
    for (const Shape shape : {Shape::line, Shape::quadrilateral})
      for (Index element = 0; element < mesh.blocks[shape].size(); ++element)
        for (int k = 0; k < corner_count(shape); ++k) edges_[key(side(shape, element, k))].is_fixed = true;
  }

  // On a plane Lawson's flips always end. The cap is for a surface that is flat only within the tolerance.
  Index run() {
    const Offset most_flips = 20 * preform_of_.size();
    Offset flips = 0;
    while (!suspects_.empty() && flips < most_flips) {
      const Ends ends = suspects_.back();
      suspects_.pop_back();
      if (flip_if_better(ends[0], ends[1])) ++flips;
    }
    return static_cast<Index>(flips);
  }

 private:
  using Ends = std::array<Index, 2>;
  struct Edge {
    std::array<Index, 2> triangles = {none, none};
    bool is_fixed = false;
  };

  static std::uint64_t key(const Ends& ends) {
    return static_cast<std::uint64_t>(std::min(ends[0], ends[1])) << 32 |
           static_cast<std::uint64_t>(std::max(ends[0], ends[1]));
  }

  Ends side(Shape shape, Index element, int k) const {
    return {mesh_.corners(shape, element)[k], mesh_.corners(shape, element)[(k + 1) % corner_count(shape)]};
  }

  Index* corners(Index triangle) { return &mesh_.blocks[Shape::triangle].nodes[3 * static_cast<Offset>(triangle)]; }

  Index third_corner(Index triangle, Index a, Index b) {
    return *std::find_if(corners(triangle), corners(triangle) + 3, [&](Index node) { return node != a && node != b; });
  }

  // Whether the edge a-b, between the corners c and d, lies in a flat place and couples a and b with the wrong sign.
  static bool couples_wrongly(const Preform& preform, const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
    const Vec3 normal = normalized(cross(b - a, c - a));
    if (norm(normal - normalized(cross(d - a, b - a))) > flatness) return false;
    const Vec3 along = normalized(perpendicular_part(preform.direction, normal));
    const Vec3 across = cross(normal, along);
    const std::array<double, 3> k = preform.principal();
    const auto cotangent = [&](const Vec3& apex) {
      const Vec3 u = a - apex;
      const Vec3 v = b - apex;
      return (dot(u, along) * dot(v, along) / k[0] + dot(u, across) * dot(v, across) / k[1]) * std::sqrt(k[0] * k[1]) /
             norm(cross(u, v));
    };
    return cotangent(c) + cotangent(d) < -1e-6;
  }

  bool flip_if_better(Index a, Index b) {
    const auto found = edges_.find(key({a, b}));
    if (found == edges_.end() || found->second.is_fixed || (is_in_set_[a] && is_in_set_[b])) return false;
    const auto [first, second] = found->second.triangles;
    if (second == none || signatures_[first] != signatures_[second]) return false;
    const Index c = third_corner(first, a, b);
    const Index d = third_corner(second, a, b);
    const std::vector<Vec3>& points = mesh_.points;
    if (!couples_wrongly(preforms_[preform_of_[first]], points[a], points[b], points[c], points[d]) ||
        edges_.count(key({c, d})) > 0)
      return false;

    std::replace(corners(first), corners(first) + 3, b, d);
    std::replace(corners(second), corners(second) + 3, a, c);
    edges_.erase(found);
    edges_[key({c, d})].triangles = {first, second};
    hand_over({b, c}, first, second);
    hand_over({a, d}, second, first);
    suspects_.insert(suspects_.end(), {{a, c}, {b, c}, {a, d}, {b, d}});
    return true;
  }

  void hand_over(const Ends& ends, Index from, Index to) {
    std::array<Index, 2>& triangles = edges_[key(ends)].triangles;
    std::replace(triangles.begin(), triangles.end(), from, to);
  }

  HostMesh& mesh_;
  const std::vector<Preform>& preforms_;
  const std::vector<Index>& preform_of_;
  std::vector<Index> signatures_;
  std::vector<bool> is_in_set_;  // of nodes, which may trace a gate's line
  std::unordered_map<std::uint64_t, Edge> edges_;
  std::vector<Ends> suspects_;
};

}  // namespace

Index flip_edges(HostMesh& mesh, const std::vector<Preform>& preforms, const std::vector<Index>& preform_of_triangle) {
  if (std::none_of(preforms.begin(), preforms.end(), is_strongly_anisotropic)) return 0;
  return Flipper(mesh, preforms, preform_of_triangle).run();
}

}  // namespace sprue::laminate
