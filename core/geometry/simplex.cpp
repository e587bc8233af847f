#include "core/geometry/simplex.hpp"

namespace sprue {
namespace {

using Cut = ShortList<std::array<int, 4>, 6>;

// clang-format off
constexpr std::array<Cut, all_shapes.size()> cuts{{
    {1, {{{0}}}},
    {1, {{{0, 1}}}},
    {1, {{{0, 1, 2}}}},
    {2, {{{0, 1, 2}, {0, 2, 3}}}},
    {1, {{{0, 1, 2, 3}}}},
    {2, {{{0, 1, 2, 4}, {0, 2, 3, 4}}}},
    {3, {{{0, 1, 2, 3}, {1, 2, 3, 4}, {2, 3, 4, 5}}}},
    {6, {{{0, 1, 2, 6}, {0, 2, 3, 6}, {0, 3, 7, 6}, {0, 7, 4, 6}, {0, 4, 5, 6}, {0, 5, 1, 6}}}},
}};
// clang-format on

template <class Corner>
Simplices cut(Shape shape, const Corner& corner) {
  Simplices all;
  for (const std::array<int, 4>& piece : cuts[static_cast<int>(shape)]) {
    Simplex& simplex = all.items[all.count++];
    simplex.count = dimension_of(shape) + 1;
    for (int k = 0; k < simplex.count; ++k) simplex.corners[k] = corner(piece[k]);
  }
  return all;
}

// The weights of the corners that give a point's projection on the simplex's line or plane. They are not numbers if it
// is flat.
std::array<double, 4> weights_of(const Simplex& simplex, const Vec3& point) {
  const Vec3 p = point - simplex.corners[0];
  const Vec3 a = simplex.corners[1] - simplex.corners[0];
  if (simplex.count == 2) return {1 - dot(p, a) / dot(a, a), dot(p, a) / dot(a, a)};
  const Vec3 b = simplex.corners[2] - simplex.corners[0];
  const Vec3 c = simplex.count == 3 ? cross(a, b) : simplex.corners[3] - simplex.corners[0];
  const double volume = dot(cross(a, b), c);
  const double u = dot(p, cross(b, c)) / volume;
  const double v = dot(p, cross(c, a)) / volume;
  const double w = simplex.count == 3 ? 0 : dot(p, cross(a, b)) / volume;
  return {1 - u - v - w, u, v, w};
}

}  // namespace

double Simplex::measure() const {
  const Vec3 a = corners[1] - corners[0];
  if (count <= 2) return count == 2 ? norm(a) : 1;
  const Vec3 base = cross(a, corners[2] - corners[0]);
  return count == 3 ? norm(base) / 2 : std::abs(dot(base, corners[3] - corners[0])) / 6;
}

Vec3 Simplex::centre() const {
  Vec3 sum;
  for (int k = 0; k < count; ++k) sum += corners[k];
  return sum / count;
}

// If the projection is outside, the closest point is on a side that it lies beyond.
Vec3 Simplex::closest_to(const Vec3& point) const {
  if (count == 1) return corners[0];
  const std::array<double, 4> weights = weights_of(*this, point);
  Vec3 closest;
  for (int k = 0; k < count; ++k) closest += weights[k] * corners[k];
  double least = Bounds::far;
  for (int k = 0; k < count; ++k) {
    if (weights[k] >= 0) continue;
    Simplex side{count - 1, corners};
    side.corners[k] = corners[count - 1];
    if (const Vec3 on_side = side.closest_to(point); norm(on_side - point) < least) {
      least = norm(on_side - point);
      closest = on_side;
    }
  }
  return closest;
}

Simplices simplices_of(const HostMesh& mesh, Element element) {
  return cut(element.shape, [&](int k) { return mesh.points[mesh.corners(element.shape, element.index)[k]]; });
}

Simplices simplices_of(const HostMesh& mesh, CellSide side) {
  const std::array<Index, 4> nodes = nodes_of(mesh, side);
  return cut(side.side_shape(), [&](int k) { return mesh.points[nodes[k]]; });
}

Simplices simplices_of(const Bounds& box) {
  return cut(Shape::hexahedron, [&](int k) {
    return Vec3{k % 4 == 1 || k % 4 == 2 ? box.high.x : box.low.x, k % 4 >= 2 ? box.high.y : box.low.y,
                k >= 4 ? box.high.z : box.low.z};
  });
}

}  // namespace sprue
