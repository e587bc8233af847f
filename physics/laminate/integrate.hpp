#pragma once

#include "core/base/mat3.hpp"
#include "core/fem/element.hpp"

namespace sprue::laminate {

/// A cell as one of its nodes sees it: the integrals that hold that node's shape function.
template <Shape shape>
struct Corner {
  using Reference = fem::Reference<shape>;
  using Sample = fem::Sample<Reference::corners>;

  fem::Element<shape> element;
  Sample centre;
  int own = 0;  ///< the node's place among the corners

  KOKKOS_INLINE_FUNCTION Corner(const In<Index>& nodes, const In<Vec3>& points, Index cell, Index node)
      : element(nodes, points, cell), centre(element.sample(Reference::centre())) {
    while (element.node[own] != node) ++own;
  }

  /// The node's share of the cell's area or volume. The integral of its shape function's gradient is added to `slope`.
  KOKKOS_INLINE_FUNCTION double measure(Vec3* slope = nullptr) const {
    double sum = 0;
    for (int q = 0; q < Reference::points; ++q) {
      const fem::QuadraturePoint point = Reference::gauss_point(q);
      const Sample sample = Reference::is_simplex ? centre : element.sample(point.at);
      sum += point.weight * sample.measure * sample.value[own];
      if (slope != nullptr) *slope += point.weight * sample.measure * sample.gradient[own];
    }
    return sum;
  }

  /// Adds the node's row of the stiffness of `tensor`, with an entry for each corner.
  KOKKOS_INLINE_FUNCTION void add_stiffness(const Mat3& tensor, double* row) const {
    const bool at_corners = wants_corner_rule(tensor);
    for (int q = 0; q < Reference::points; ++q) {
      const fem::QuadraturePoint point = at_corners ? Reference::corner_point(q) : Reference::gauss_point(q);
      const Sample sample = Reference::is_simplex ? centre : element.sample(point.at);
      const Vec3 flux = point.weight * sample.measure * (tensor * sample.gradient[own]);
      for (int k = 0; k < Reference::corners; ++k) row[k] += dot(flux, sample.gradient[k]);
    }
  }

 private:
  // In a cell that is stretched along one of its own axes, as the fabric sees it, Gauss's rule couples neighbours with
  // the wrong sign, and the trapezoidal rule does not. The latter is exact for linear fields only in undistorted cells.
  KOKKOS_INLINE_FUNCTION bool wants_corner_rule(const Mat3& tensor) const {
    if (Reference::is_simplex || shape == Shape::pyramid) return false;
    double stiffness[3] = {};
    for (int a = 0; a < Reference::dimension; ++a) stiffness[a] = dot(centre.dual[a], tensor * centre.dual[a]);
    bool is_stretched = false;
    for (int a = 1; a < Reference::dimension; ++a)
      for (int b = 0; b < a; ++b) {
        if (shape == Shape::prism && a == 1) continue;  // the two rules agree within the triangle
        const double softer = math::min(stiffness[a], stiffness[b]);
        if (std::fabs(dot(centre.dual[a], tensor * centre.dual[b])) > 0.6 * softer) return false;
        is_stretched = is_stretched || math::max(stiffness[a], stiffness[b]) > 2.1 * softer;
      }
    const double distortion = Reference::dimension == 2 ? 0.3 : 0.01;
    for (int q = 0; is_stretched && q < Reference::points; ++q)
      if (!(std::fabs(element.sample(Reference::corner_point(q).at).measure - centre.measure) <
            distortion * centre.measure))
        return false;
    return is_stretched;
  }
};

}  // namespace sprue::laminate
