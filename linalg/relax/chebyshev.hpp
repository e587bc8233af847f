#pragma once

#include <optional>

#include "linalg/relax/row_scale.hpp"

namespace sprue::linalg {

/// A Chebyshev polynomial in the matrix, with each row scaled by the sum of its magnitudes. That scaling bounds the
/// spectrum by 1, so no eigenvalue is estimated and the smoother cannot diverge, however distorted a cell is.
class Chebyshev : public Preconditioner {
 public:
  explicit Chebyshev(int degree) : degree_(degree) {}

  void set_up(const Matrix& a) override;
  /// Smooths A z = r from zero.
  void apply(const In<double>& r, const Out<double>& z) override { smooth(r, z, true); }
  /// Collective. Smooths A x = b from the x that is given.
  void improve(const In<double>& b, const Out<double>& x) { smooth(b, x, false); }

 private:
  void smooth(const In<double>& b, const Out<double>& x, bool from_zero);

  int degree_;
  std::optional<Matrix> a_;
  RowScale scale_;
  Out<double> other_;
  RowScaleStore scale_store_;
  Scratch<double> other_room_{"sprue::relax::iterate"};
};

}  // namespace sprue::linalg
