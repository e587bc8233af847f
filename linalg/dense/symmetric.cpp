#include "linalg/dense/symmetric.hpp"

#include <Eigen/Cholesky>

namespace sprue::linalg {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

// A pivot below this share of its diagonal entry is rounding error.
constexpr double smallest_pivot = 1e-13;

// The matrix is scaled to a unit diagonal first, so that rows of very different sizes are judged alike.
std::vector<double> solve_for(const std::vector<double>& values, Index size, const MatrixXd& sides) {
  if (size == 0) return {};
  const Eigen::Map<const MatrixXd> matrix(values.data(), size, size);
  const VectorXd scale = matrix.diagonal().unaryExpr([](double d) { return d > 0 ? 1 / std::sqrt(d) : 0; });
  const Eigen::LDLT<MatrixXd> factors(scale.asDiagonal() * matrix * scale.asDiagonal());
  const VectorXd inverse_pivots = factors.vectorD().unaryExpr([](double d) { return d > smallest_pivot ? 1 / d : 0; });

  MatrixXd x = factors.transpositionsP() * (scale.asDiagonal() * sides);
  factors.matrixL().solveInPlace(x);
  x = inverse_pivots.asDiagonal() * x;
  factors.matrixU().solveInPlace(x);
  x = factors.transpositionsP().transpose() * x;
  x = scale.asDiagonal() * x;
  return {x.data(), x.data() + x.size()};
}

}  // namespace

std::vector<double> SmallSymmetric::solve(const std::vector<double>& b) const {
  return solve_for(values_, size_, Eigen::Map<const MatrixXd>(b.data(), size_, 1));
}

std::vector<double> SmallSymmetric::inverse() const {
  return solve_for(values_, size_, MatrixXd::Identity(size_, size_));
}

}  // namespace sprue::linalg
