#include "core/mesh/quality.hpp"

#include "core/mesh/topology.hpp"

namespace sprue {
namespace {

// A scaled Jacobian below this is rounding error.
constexpr double flat_corner = 1e-10;
// Meshers do leave corners of 180 degrees, and a file with six digits may bend them a little further.
constexpr double reflex_corner = -1e-3;

// A corner of a solid, then the three next to it, right-handed.
using Tripod = std::array<int, 4>;

// A pyramid's apex has four edges and no Jacobian of its own.
const ShortList<Tripod, 8>& tripods_of(Shape shape) {
  // clang-format off
  static constexpr PerShape<ShortList<Tripod, 8>> tripods{{{
      {}, {}, {}, {},
      {4, {{{0, 1, 2, 3}, {1, 2, 0, 3}, {2, 0, 1, 3}, {3, 2, 1, 0}}}},
      {4, {{{0, 1, 3, 4}, {1, 2, 0, 4}, {2, 3, 1, 4}, {3, 0, 2, 4}}}},
      {6, {{{0, 1, 2, 3}, {1, 2, 0, 4}, {2, 0, 1, 5}, {3, 5, 4, 0}, {4, 3, 5, 1}, {5, 4, 3, 2}}}},
      {8, {{{0, 1, 3, 4}, {1, 2, 0, 5}, {2, 3, 1, 6}, {3, 0, 2, 7},
            {4, 7, 5, 0}, {5, 4, 6, 1}, {6, 5, 7, 2}, {7, 6, 4, 3}}}},
  }}};
  // clang-format on
  return tripods[shape];
}

// The scaled Jacobian of the shape whose edges are all equal.
double regular_jacobian(Shape shape) {
  if (shape == Shape::triangle || shape == Shape::prism) return std::sqrt(0.75);
  return shape == Shape::tetrahedron || shape == Shape::pyramid ? std::sqrt(0.5) : 1;
}

// The range of the scaled Jacobians at a cell's corners.
struct Jacobians {
  double least = 1;
  double greatest = -1;
  bool has_empty_edge = false;

  void add(double determinant, double squared_lengths) {
    const bool measurable = squared_lengths > 0;
    const double scaled = measurable ? determinant / std::sqrt(squared_lengths) : 0;
    has_empty_edge = has_empty_edge || !measurable;
    least = std::min(least, scaled);
    greatest = std::max(greatest, scaled);
  }
};

Jacobians shell_jacobians(const std::vector<Vec3>& points, const Index* corners, int count) {
  std::array<Vec3, 4> edges;
  for (int k = 0; k < count; ++k) edges[k] = points[corners[k + 1 < count ? k + 1 : 0]] - points[corners[k]];
  Vec3 normal = count == 3 ? cross(edges[0], edges[1]) : cross(edges[0] + edges[1], edges[1] + edges[2]);
  // The two halves of an even bow tie cancel.
  if (dot(normal, normal) == 0) normal = cross(edges[0], edges[1]);
  if (dot(normal, normal) > 0) normal = normalized(normal);
  Jacobians jacobians;
  for (int k = 0; k < count; ++k) {
    const Vec3& in = edges[k];
    const Vec3& out = edges[k + 1 < count ? k + 1 : 0];
    jacobians.add(dot(cross(in, out), normal), dot(in, in) * dot(out, out));
  }
  return jacobians;
}

Jacobians solid_jacobians(const std::vector<Vec3>& points, const Index* corners, Shape shape) {
  Jacobians jacobians;
  for (const Tripod& tripod : tripods_of(shape)) {
    const Vec3& origin = points[corners[tripod[0]]];
    const Vec3 a = points[corners[tripod[1]]] - origin;
    const Vec3 b = points[corners[tripod[2]]] - origin;
    const Vec3 c = points[corners[tripod[3]]] - origin;
    jacobians.add(dot(cross(a, b), c), dot(a, a) * dot(b, b) * dot(c, c));
  }
  return jacobians;
}

Condition condition_of(Shape shape, const Jacobians& jacobians) {
  // A simplex has one Jacobian, so one flat corner makes all of it flat.
  const bool is_simplex = corner_count(shape) == dimension_of(shape) + 1;
  const auto [smaller, larger] = std::minmax({std::abs(jacobians.least), std::abs(jacobians.greatest)});
  if ((is_simplex ? smaller : larger) < flat_corner) return Condition::zero_size;
  if (jacobians.has_empty_edge) return Condition::pinched;
  if (jacobians.greatest > -jacobians.least)
    return jacobians.least > reflex_corner ? Condition::sound : Condition::tangled;
  return jacobians.greatest < -reflex_corner ? Condition::inside_out : Condition::tangled;
}

}  // namespace

Assessment assess(const HostMesh& mesh, Element cell) {
  const Index* corners = mesh.corners(cell.shape, cell.index);
  const Jacobians jacobians = dimension_of(cell.shape) == 3
                                  ? solid_jacobians(mesh.points, corners, cell.shape)
                                  : shell_jacobians(mesh.points, corners, corner_count(cell.shape));
  return {cell, condition_of(cell.shape, jacobians),
          std::clamp(jacobians.least / regular_jacobian(cell.shape), -1.0, 1.0)};
}

std::vector<Assessment> worst_cells(const HostMesh& mesh, Index count) {
  const auto worse = [](const Assessment& a, const Assessment& b) { return a.quality < b.quality; };
  std::vector<Assessment> worst;
  for_each_cell(mesh, [&](Element cell) {
    const Assessment assessment = assess(mesh, cell);
    worst.insert(std::upper_bound(worst.begin(), worst.end(), assessment, worse), assessment);
    if (count_of(worst) > count) worst.pop_back();
  });
  return worst;
}

}  // namespace sprue
