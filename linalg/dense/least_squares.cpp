#include "linalg/dense/least_squares.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <Eigen/Cholesky>
#include <unsupported/Eigen/NonLinearOptimization>

#include "core/base/types.hpp"

namespace sprue::linalg {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

VectorXd as_column(const std::vector<double>& values) {
  return Eigen::Map<const VectorXd>(values.data(), count_of(values));
}

// By central differences. Eigen's own take a step in proportion to the unknown, which is lost in rounding near 0.
MatrixXd jacobian_of(const Residuals& residuals, const std::vector<double>& at) {
  constexpr double step = 1e-5;
  MatrixXd jacobian;
  for (Index k = 0; k < count_of(at); ++k) {
    std::vector<double> ahead = at;
    std::vector<double> behind = at;
    ahead[k] += step;
    behind[k] -= step;
    const VectorXd slope = (as_column(residuals(ahead)) - as_column(residuals(behind))) / (2 * step);
    if (k == 0) jacobian.resize(slope.size(), count_of(at));
    jacobian.col(k) = slope;
  }
  return jacobian;
}

// The method knows no bounds, so it works on angles, whose sines span them. Eigen names the first three functions.
class Unbounded {
 public:
  Unbounded(const Residuals& residuals, const std::vector<Bounds>& bounds, Index count)
      : residuals_(residuals), bounds_(bounds), count_(count) {}

  Index values() const { return count_; }

  int operator()(const VectorXd& angles, VectorXd& residuals) const {
    residuals = as_column(residuals_(unknowns_at(angles)));
    return 0;
  }

  int df(const VectorXd& angles, MatrixXd& jacobian) const {
    jacobian = jacobian_of(residuals_, unknowns_at(angles));
    for (Index k = 0; k < count_of(bounds_); ++k) jacobian.col(k) *= half_width(k) * std::cos(angles[k]);
    return 0;
  }

  std::vector<double> unknowns_at(const VectorXd& angles) const {
    std::vector<double> unknowns(bounds_.size());
    for (Index k = 0; k < count_of(bounds_); ++k) unknowns[k] = middle(k) + half_width(k) * std::sin(angles[k]);
    return unknowns;
  }

  VectorXd angles_at(const std::vector<double>& unknowns) const {
    constexpr double inside = 0.99;  // on a bound the sine has no slope, and the unknown would stay there
    VectorXd angles(count_of(bounds_));
    for (Index k = 0; k < count_of(bounds_); ++k)
      angles[k] =
          half_width(k) > 0 ? std::asin(std::clamp((unknowns[k] - middle(k)) / half_width(k), -inside, inside)) : 0;
    return angles;
  }

 private:
  double middle(Index k) const { return (bounds_[k].upper + bounds_[k].lower) / 2; }
  double half_width(Index k) const { return (bounds_[k].upper - bounds_[k].lower) / 2; }

  const Residuals& residuals_;
  const std::vector<Bounds>& bounds_;
  Index count_;
};

}  // namespace

std::vector<double> least_squares(const Residuals& residuals, const std::vector<Bounds>& bounds,
                                  const std::vector<std::vector<double>>& starts) {
  if (bounds.empty()) return {};
  std::vector<double> best = starts.front();
  Unbounded problem(residuals, bounds, count_of(residuals(best)));
  double least = std::numeric_limits<double>::infinity();
  for (const std::vector<double>& start : starts) {
    VectorXd angles = problem.angles_at(start);
    Eigen::LevenbergMarquardt<Unbounded> method(problem);
    // Eigen would scale each angle by its slope, so one that hardly matters would be sent round many turns.
    method.useExternalScaling = true;
    method.diag = VectorXd::Ones(angles.size());
    method.parameters.factor = 0.1;  // the first step, as a share of the angles
    method.parameters.ftol = method.parameters.xtol = 1e-12;
    method.minimize(angles);
    if (method.fnorm < least) {
      least = method.fnorm;
      best = problem.unknowns_at(angles);
    }
  }
  return best;
}

std::vector<double> standard_errors(const Residuals& residuals, const std::vector<double>& unknowns, double noise) {
  if (unknowns.empty()) return {};
  constexpr double ridge = 1e-12;  // keeps a singular matrix's inverse finite
  const MatrixXd jacobian = jacobian_of(residuals, unknowns);
  MatrixXd normal = jacobian.transpose().lazyProduct(jacobian);
  normal.diagonal().array() += ridge * (1 + normal.trace());
  const Eigen::LDLT<MatrixXd> factors(normal);
  std::vector<double> errors(unknowns.size());
  for (Index k = 0; k < count_of(errors); ++k) {
    const VectorXd column = factors.solve(VectorXd::Unit(count_of(errors), k));
    errors[k] = noise * std::sqrt(column[k]);
  }
  return errors;
}

}  // namespace sprue::linalg
