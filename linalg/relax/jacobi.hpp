#pragma once

#include "linalg/sparse/matrix.hpp"

namespace sprue::linalg {

/// Divides by the diagonal.
class Jacobi : public Preconditioner {
 public:
  void set_up(const Matrix& a) override;
  void apply(const In<double>& r, const Out<double>& z) override;

 private:
  In<double> inverse_diagonal_;
  Scratch<double> room_{"sprue::relax::inverse_diagonal"};
};

/// z = weight * scale * r, over the length of `scale`.
void scale_rows(double weight, const In<double>& scale, const In<double>& r, const Out<double>& z);

}  // namespace sprue::linalg
