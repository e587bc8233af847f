#include "core/mesh/collapse.hpp"

#include "core/mesh/topology.hpp"

namespace sprue {
namespace {

using Nodes = std::vector<Index>;

bool has(const Nodes& nodes, Index node) { return std::find(nodes.begin(), nodes.end(), node) != nodes.end(); }

// A polygon's corners without those that repeat the one before.
Nodes without_repeats(Nodes ring) {
  ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
  if (ring.size() > 1 && ring.front() == ring.back()) ring.pop_back();
  return ring;
}

std::optional<LooseElement> if_proper(Shape shape, const Nodes& nodes) {
  if (count_of(nodes) != corner_count(shape) || repeats_a_node(shape, nodes.data())) return std::nullopt;
  LooseElement element{shape, {}};
  std::copy(nodes.begin(), nodes.end(), element.corners.begin());
  return element;
}

// The node outside `base` that an edge joins to `node`.
Index node_above(Index node, const Nodes& base, Shape shape, const Index* corners) {
  for (const auto& [a, b] : edges_of(shape)) {
    if (corners[a] == node && !has(base, corners[b])) return corners[b];
    if (corners[b] == node && !has(base, corners[a])) return corners[a];
  }
  return node;
}

// The faces that survive tell the shape, and one of them is its base.
std::optional<LooseElement> collapsed_solid(Shape shape, const Index* corners) {
  std::vector<Nodes> triangles;
  std::vector<Nodes> quadrilaterals;
  for (const Side& side : sides_of(shape)) {
    Nodes inward;
    for (int k = corner_count(side.shape) - 1; k >= 0; --k) inward.push_back(corners[side.corners[k]]);
    inward = without_repeats(inward);
    if (inward.size() > 2) (inward.size() == 3 ? triangles : quadrilaterals).push_back(inward);
  }
  const bool is_prism = triangles.size() == 2 && quadrilaterals.size() == 3;
  const bool is_pyramid = triangles.size() == 4 && quadrilaterals.size() == 1;
  const bool is_tetrahedron = triangles.size() == 4 && quadrilaterals.empty();
  if (!is_prism && !is_pyramid && !is_tetrahedron) return std::nullopt;

  const Nodes& base = is_pyramid ? quadrilaterals.front() : triangles.front();
  Nodes nodes = base;
  for (int k = 0; k < (is_prism ? 3 : 1); ++k) nodes.push_back(node_above(base[k], base, shape, corners));
  if (!std::all_of(corners, corners + corner_count(shape), [&](Index node) { return has(nodes, node); }))
    return std::nullopt;
  if (is_prism) return if_proper(Shape::prism, nodes);
  return if_proper(is_pyramid ? Shape::pyramid : Shape::tetrahedron, nodes);
}

}  // namespace

bool repeats_a_node(Shape shape, const Index* corners) {
  const int count = corner_count(shape);
  for (int a = 1; a < count; ++a)
    for (int b = 0; b < a; ++b)
      if (corners[a] == corners[b]) return true;
  return false;
}

std::optional<LooseElement> collapsed_form(Shape shape, const Index* corners) {
  if (dimension_of(shape) == 3) return collapsed_solid(shape, corners);
  return if_proper(Shape::triangle, without_repeats({corners, corners + corner_count(shape)}));
}

}  // namespace sprue
