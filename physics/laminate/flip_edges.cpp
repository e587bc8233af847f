#include "physics/laminate/flip_edges.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "physics/laminate/curve.hpp"
#include "physics/laminate/sheet.hpp"

namespace sprue::laminate {
namespace {

constexpr double mildest_ratio = 10.001;
// The sine of the largest fold that counts as flat. It allows for coordinates that were rounded in a file.
constexpr double flatness = 1e-3;

// A preform's plies, summed.
struct Fabric {
  PlaneTensor tensor;  // with a determinant of 1
  Vec3 direction;
  std::optional<Curve> curve;
  bool wants_flips = false;

  Vec3 direction_at(const Vec3& point) const {
    if (!curve) return direction;
    return tangent_near(curve->segments.data(), curve->stretches.data(), count_of(curve->stretches), point);
  }
};

Fabric fabric_of(const Preform& preform, const HostMesh& mesh) {
  PlaneTensor sum;
  for (const Ply& ply : preform.plies) {
    // Only a lone ply can have formulas, and they do not change its anisotropy.
    const DryPly dry = preform.is_layup ? sheet_of(ply).dry(ply.thickness.value()({}), ply.material.porosity({}))
                                        : sheet_of(ply).dry(1, 0.5);
    sum.add(dry.thickness, dry.permeability);
  }
  Fabric fabric{{}, preform.direction.fixed, {}};
  PlaneTensor& tensor = fabric.tensor;
  tensor.add(1 / std::sqrt(sum.along * sum.across - sum.shear * sum.shear), sum);
  const double larger =
      (tensor.along + tensor.across) / 2 + std::hypot((tensor.along - tensor.across) / 2, tensor.shear);
  // A file's directions belong to the cells as they are.
  fabric.wants_flips = larger * larger > mildest_ratio && preform.direction.file.empty();
  if (const std::optional<GroupName>& along = preform.direction.along)
    fabric.curve.emplace(segments_of(mesh, find_group(mesh, *along), mesh.node_count()));
  if (!preform.direction.path.empty()) fabric.curve.emplace(segments_of(preform.direction.path));
  return fabric;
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
  Flipper(HostMesh& mesh, const std::vector<Fabric>& fabrics, const std::vector<Index>& preform_of)
      : mesh_(mesh),
        fabrics_(fabrics),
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
        if (fabrics[preform_of[triangle]].wants_flips) suspects_.push_back(ends);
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
  // The direction is taken in the middle of all four, which a flip does not move.
  bool couples_wrongly(Index triangle, const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) const {
    if (norm(normalized(cross(b - a, c - a)) - normalized(cross(d - a, b - a))) > flatness) return false;
    const Index* own = mesh_.corners(Shape::triangle, triangle);
    const std::vector<Vec3>& points = mesh_.points;
    const Vec3 up = normalized(cross(points[own[1]] - points[own[0]], points[own[2]] - points[own[0]]));
    const Fabric& fabric = fabrics_[preform_of_[triangle]];
    const Vec3 along = normalized(perpendicular_part(fabric.direction_at((a + b + c + d) / 4), up));
    // The inverse of a tensor whose determinant is 1.
    const Mat3 metric =
        PlaneTensor{fabric.tensor.across, fabric.tensor.along, -fabric.tensor.shear}.in_space(along, up);
    const auto cotangent = [&](const Vec3& apex) {
      return dot(a - apex, metric * (b - apex)) / norm(cross(a - apex, b - apex));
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
    if (!couples_wrongly(first, points[a], points[b], points[c], points[d]) || edges_.count(key({c, d})) > 0)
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
  const std::vector<Fabric>& fabrics_;
  const std::vector<Index>& preform_of_;
  std::vector<Index> signatures_;
  std::vector<bool> is_in_set_;  // of nodes, which may trace a gate's line
  std::unordered_map<std::uint64_t, Edge> edges_;
  std::vector<Ends> suspects_;
};

}  // namespace

Index flip_edges(HostMesh& mesh, const std::vector<Preform>& preforms, const std::vector<Index>& preform_of_triangle) {
  std::vector<Fabric> fabrics;
  fabrics.reserve(preforms.size());
  for (const Preform& preform : preforms) fabrics.push_back(fabric_of(preform, mesh));
  if (std::none_of(fabrics.begin(), fabrics.end(), [](const Fabric& fabric) { return fabric.wants_flips; })) return 0;
  return Flipper(mesh, fabrics, preform_of_triangle).run();
}

}  // namespace sprue::laminate
