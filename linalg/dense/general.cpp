#include "linalg/dense/general.hpp"

#include <Eigen/LU>

namespace sprue::linalg {

// The matrix is scaled to a unit diagonal first, so that rows of very different sizes are judged alike.
std::vector<double> general_inverse(const std::vector<double>& values, Index size) {
  if (size == 0) return {};
  const Eigen::Map<const Eigen::MatrixXd> matrix(values.data(), size, size);
  const Eigen::MatrixXd scale =
      matrix.diagonal().unaryExpr([](double d) { return d != 0 ? 1 / std::sqrt(std::abs(d)) : 1; }).asDiagonal();
  const Eigen::FullPivLU<Eigen::MatrixXd> factors(scale.diagonal().asDiagonal() * matrix *
                                                  scale.diagonal().asDiagonal());
  const Eigen::MatrixXd inverse = scale.diagonal().asDiagonal() * factors.solve(scale);
  return {inverse.data(), inverse.data() + inverse.size()};
}

}  // namespace sprue::linalg
