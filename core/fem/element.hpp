#pragma once

// First-order Lagrange elements. Reference coordinates run from 0 to 1, and corners are in Gmsh's order.

#include <stdexcept>
#include <type_traits>

#include "core/domain/domain.hpp"

namespace sprue::fem {

struct QuadraturePoint {
  Vec3 at;
  double weight = 0;
};

/// Each shape is a base, a triangle or a square, that stays flat, is extruded, or is drawn to an apex. The pyramid is
/// thus a hexahedron with its top collapsed. The tetrahedron alone is linear in all three coordinates.
template <Shape shape>
struct Reference {
  static constexpr int corners = corner_count(shape);
  static constexpr int dimension = dimension_of(shape);
  static constexpr bool is_simplex = corners == dimension + 1;
  static constexpr bool has_square_base = !is_simplex && shape != Shape::prism;
  static constexpr int base_corners = has_square_base ? 4 : 3;
  static constexpr int points = is_simplex ? 1 : base_corners * (dimension - 1);

  KOKKOS_INLINE_FUNCTION static Vec3 centre() {
    const double across = is_simplex ? 1.0 / corners : has_square_base ? 0.5 : 1.0 / 3;
    const double up = corners == 2 * base_corners ? 0.5 : 0.25;
    return {across, across, dimension == 3 ? up : 0};
  }

  /// Gauss's rule, which integrates volumes and the stiffness of an undistorted cell exactly.
  KOKKOS_INLINE_FUNCTION static QuadraturePoint gauss_point(int q) {
    if (is_simplex) return {centre(), dimension == 2 ? 1.0 / 2 : 1.0 / 6};
    constexpr double inset = 0.21132486540518712;  // (1 - 1/sqrt(3)) / 2
    return product_point(q, has_square_base ? inset : 1.0 / 6, inset);
  }

  /// The trapezoidal rule, for quadrilaterals, prisms and hexahedra.
  KOKKOS_INLINE_FUNCTION static QuadraturePoint corner_point(int q) { return product_point(q, 0, 0); }

  /// The shape functions at `at`, and their derivatives in the reference coordinates.
  KOKKOS_INLINE_FUNCTION static void evaluate(const Vec3& at, double* value, Vec3* slope) {
    for (int k = 0; k < base_corners; ++k) base_function(k, at, value[k], slope[k]);
    if constexpr (shape == Shape::tetrahedron) {
      value[0] -= at.z;
      slope[0].z = -1;
    } else if constexpr (dimension == 3) {
      for (int k = 0; k < base_corners; ++k) {
        if constexpr (shape != Shape::pyramid) {
          value[k + base_corners] = at.z * value[k];
          slope[k + base_corners] = at.z * slope[k] + Vec3{0, 0, value[k]};
        }
        slope[k] = (1 - at.z) * slope[k] - Vec3{0, 0, value[k]};
        value[k] *= 1 - at.z;
      }
    }
    if constexpr (corners == base_corners + 1) {
      value[base_corners] = at.z;
      slope[base_corners] = {0, 0, 1};
    }
  }

 private:
  KOKKOS_INLINE_FUNCTION static bool is_right(int k) { return k == 1 || (has_square_base && k == 2); }

  KOKKOS_INLINE_FUNCTION static void base_function(int k, const Vec3& at, double& value, Vec3& slope) {
    if constexpr (has_square_base) {
      const double along_x = is_right(k) ? at.x : 1 - at.x;
      const double along_y = k >= 2 ? at.y : 1 - at.y;
      value = along_x * along_y;
      slope = {is_right(k) ? along_y : -along_y, k >= 2 ? along_x : -along_x, 0};
    } else {
      slope = k == 0 ? Vec3{-1, -1, 0} : k == 1 ? Vec3{1, 0, 0} : Vec3{0, 1, 0};
      value = (k == 0 ? 1 : 0) + slope.x * at.x + slope.y * at.y;
    }
  }

  // The point that lies in from corner q by the given distances.
  KOKKOS_INLINE_FUNCTION static QuadraturePoint product_point(int q, double inset, double inset_up) {
    const int k = q % base_corners;
    const double far = has_square_base ? 1 - inset : 1 - 2 * inset;
    const double up = q < base_corners ? inset_up : 1 - inset_up;
    return {{is_right(k) ? far : inset, k >= 2 ? far : inset, dimension == 3 ? up : 0},
            (has_square_base ? 1.0 : 0.5) / points};
  }
};

/// An element's geometry at one point. A shell may lie anywhere in space: its gradients are in its own plane.
template <int corners>
struct Sample {
  double value[corners];
  Vec3 gradient[corners];  ///< 1/m
  Vec3 position;
  Vec3 dual[3];        ///< the gradients of the reference coordinates; for a shell, the third is its unit normal
  double measure = 0;  ///< volume or area, over that of the reference cell
};

/// One cell, with its corners fetched.
template <Shape shape>
struct Element {
  static constexpr int corners = corner_count(shape);

  Index node[corners];
  Vec3 point[corners];

  KOKKOS_INLINE_FUNCTION Element(const In<Index>& block_nodes, const In<Vec3>& points, Index cell) {
    for (int k = 0; k < corners; ++k) {
      node[k] = block_nodes(static_cast<Offset>(cell) * corners + k);
      point[k] = points(node[k]);
    }
  }

  KOKKOS_INLINE_FUNCTION Sample<corners> sample(const Vec3& at) const {
    Sample<corners> s;
    Vec3 slope[corners];
    Reference<shape>::evaluate(at, s.value, slope);
    // Measured from the first corner, so that a part far from the origin loses no digits.
    Vec3 tangent[3];
    for (int k = 1; k < corners; ++k) {
      const Vec3 edge = point[k] - point[0];
      s.position += s.value[k] * edge;
      for (int axis = 0; axis < 3; ++axis) tangent[axis] += slope[k][axis] * edge;
    }
    s.position += point[0];
    if (Reference<shape>::dimension == 2) tangent[2] = normalized(cross(tangent[0], tangent[1]));
    const double determinant = dot(cross(tangent[0], tangent[1]), tangent[2]);
    for (int axis = 0; axis < 3; ++axis)
      s.dual[axis] = cross(tangent[(axis + 1) % 3], tangent[(axis + 2) % 3]) / determinant;
    for (int k = 0; k < corners; ++k)
      s.gradient[k] = slope[k].x * s.dual[0] + slope[k].y * s.dual[1] + slope[k].z * s.dual[2];
    s.measure = std::fabs(determinant);
    return s;
  }
};

template <Shape shape>
using ShapeTag = std::integral_constant<Shape, shape>;

/// Calls `action(ShapeTag<shape>())`, so that a kernel can be a template on the shape of a cell.
template <class Action>
auto with_shape(Shape shape, const Action& action) {
  // clang-format off
  switch (shape) {
    case Shape::triangle: return action(ShapeTag<Shape::triangle>());
    case Shape::quadrilateral: return action(ShapeTag<Shape::quadrilateral>());
    case Shape::tetrahedron: return action(ShapeTag<Shape::tetrahedron>());
    case Shape::pyramid: return action(ShapeTag<Shape::pyramid>());
    case Shape::prism: return action(ShapeTag<Shape::prism>());
    case Shape::hexahedron: return action(ShapeTag<Shape::hexahedron>());
    default: throw std::logic_error("points and lines are not cells");
  }
  // clang-format on
}

}  // namespace sprue::fem
