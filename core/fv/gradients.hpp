#pragma once

#include "core/base/mat3.hpp"
#include "core/fv/grid.hpp"
#include "core/halo/layout.hpp"

namespace sprue::fv {

/// A cell that another takes its gradient from. The weight, in 1/m, is in single precision because reading the
/// weights is most of the work.
struct Neighbour {
  Index cell;
  float weight[3];
};

/// The least-squares fits, as kernels see them.
struct Fits {
  In<Offset> starts;
  In<Neighbour> neighbours;
  In<Vec3> rim_weights;  ///< for each side of the rim
  In<Index> rim_cells;   ///< the owned cells that have such sides
  In<Mat3> without_rim;  ///< for each of those, what makes up for the rim's absence from the sum
};

/// Least-squares gradients of fields in the cells, exact for linear ones. No fit reaches across the rim.
///
/// A field's values on the rim may depend on its gradient, so there are two steps: `extrapolate`, which needs none, and
/// then `anchor`. A field has 1 or 4 components, side by side, and so has its gradient.
class Gradients {
 public:
  /// `plane` is the normal of a two-dimensional mesh, or 0.
  Gradients(const Grid& grid, Layout cells, const std::vector<Offset>& starts, const std::vector<Index>& stencil,
            const Vec3& plane);

  /// The gradients of the owned cells, from the cells alone. The field's ghosts must be up to date.
  void extrapolate(const In<double>& field, int width, const Out<double>& gradients) const;

  /// Collective. Brings the values on the rim's sides into those gradients, and then the ghosts' up to date.
  void anchor(const In<double>& field, const In<double>& on_rim, int width, const Out<double>& gradients) const;

  const Fits& fits() const { return fits_; }

 private:
  Grid grid_;
  Layout cells_;
  Fits fits_;
};

}  // namespace sprue::fv
