#include "linalg/solver/solver.hpp"

#include <algorithm>
#include <cmath>

namespace sprue::linalg {
namespace {

// A residual below this share of b is lost in the rounding of b itself.
constexpr double rounding = 1e-15;

}  // namespace

Goal Accuracy::goal(const Settings& settings, double size) const {
  return {std::max(settings.tolerance * scale.value_or(size), rounding * size), reduction,
          max_iterations.value_or(settings.max_iterations)};
}

void Effort::add(const Outcome& outcome) {
  ++solves;
  iterations += outcome.iterations;
  most_iterations = std::max<std::int64_t>(most_iterations, outcome.iterations);
}

Solver::Solver(const Settings& settings, const Preconditioners& preconditioners)
    : settings_(settings), preconditioner_(preconditioners.make(settings)) {}

void Solver::set_matrix(const Matrix& a) {
  matrix_ = a.in_format(settings_.format, store_);
  preconditioner_->set_up(*matrix_);
}

void Solver::set_similar_values(const Matrix& a) {
  matrix_ = a.in_format(settings_.format, store_);
  preconditioner_->refresh(*matrix_);
}

Outcome Solver::solve(const In<double>& b, const Out<double>& x, const Accuracy& accuracy) {
  const Matrix& a = *matrix_;
  const double size = std::sqrt(a.layout.comm().sum(local_dot(b, b)));
  if (size == 0) {
    set_all(x, 0);
    return {true, 0, 0};
  }
  const Operator system{a.layout, a.width, [&](const Out<double>& from, const Out<double>& to) { a.apply(from, to); },
                        [&](const In<double>& r, const Out<double>& z) { preconditioner_->apply(r, z); }, waypoint_};
  const bool gives_way = settings_.method == Settings::Method::cg && !a.is_symmetric;
  const Outcome outcome = methods_.solve(gives_way ? Settings::Method::gmres : settings_.method, system, b, x,
                                         accuracy.goal(settings_, size));
  effort_.add(outcome);
  return outcome;
}

}  // namespace sprue::linalg
