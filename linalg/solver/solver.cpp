#include "linalg/solver/solver.hpp"

#include <algorithm>
#include <cmath>

namespace sprue::linalg {
namespace {

// A residual below this share of b is lost in the rounding of b itself.
constexpr double rounding = 1e-15;
// Coarse levels of another matrix get so many iterations. Beside a pipe or in a thin solid, a few new rows can spoil
// them.
constexpr int adapted_iterations = 15;

}  // namespace

void Effort::add(const Outcome& outcome) {
  ++solves;
  iterations += outcome.iterations;
  most_iterations = std::max<std::int64_t>(most_iterations, outcome.iterations);
}

Solver::Solver(const Settings& settings, const Preconditioners& preconditioners)
    : settings_(settings), preconditioner_(preconditioners.make(settings)) {}

void Solver::set_matrix(const Matrix& a) {
  matrix_ = a.in_format(settings_.format, store_);
  is_adapted_ = false;
  preconditioner_->set_up(*matrix_);
}

void Solver::set_similar_matrix(const Matrix& a, const In<Index>& old_rows) {
  matrix_ = a.in_format(settings_.format, store_);
  is_adapted_ = preconditioner_->adapt(*matrix_, old_rows);
  if (!is_adapted_) preconditioner_->set_up(*matrix_);
}

void Solver::set_similar_values(const Matrix& a) {
  matrix_ = a.in_format(settings_.format, store_);
  preconditioner_->refresh(*matrix_);
}

Outcome Solver::iterate(const In<double>& b, const Out<double>& x, const Goal& goal) {
  const Matrix& a = *matrix_;
  const Operator system{a.layout, a.width, [&](const Out<double>& from, const Out<double>& to) { a.apply(from, to); },
                        [&](const In<double>& r, const Out<double>& z) { preconditioner_->apply(r, z); }, waypoint_};
  const bool gives_way = settings_.method == Settings::Method::cg && !a.is_symmetric;
  return methods_.solve(gives_way ? Settings::Method::gmres : settings_.method, system, b, x, goal);
}

Outcome Solver::solve(const In<double>& b, const Out<double>& x, const Accuracy& accuracy) {
  const double size = std::sqrt(matrix_->layout.comm().sum(local_dot(b, b)));
  if (size == 0) {
    set_all(x, 0);
    return {true, 0, 0};
  }
  const double target = std::max(settings_.tolerance * accuracy.scale.value_or(size), rounding * size);
  const int limit = accuracy.max_iterations.value_or(settings_.max_iterations);
  const bool is_on_trial = is_adapted_ && limit > adapted_iterations;
  Outcome outcome = iterate(b, x, {target, accuracy.reduction, is_on_trial ? adapted_iterations : limit});
  if (is_on_trial && !outcome.converged) {
    const int spent = outcome.iterations;
    is_adapted_ = false;
    preconditioner_->set_up(*matrix_);
    outcome = iterate(b, x, {target, accuracy.reduction, limit - spent});
    outcome.iterations += spent;
  }
  effort_.add(outcome);
  return outcome;
}

}  // namespace sprue::linalg
