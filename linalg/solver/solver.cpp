#include "linalg/solver/solver.hpp"

#include <algorithm>
#include <cmath>

#include "linalg/amg/multigrid.hpp"
#include "linalg/relax/jacobi.hpp"

namespace sprue::linalg {
namespace {

// A residual below this share of b is lost in the rounding of b itself.
constexpr double rounding = 1e-15;

class Identity : public Preconditioner {
 public:
  void set_up(const Matrix& /*a*/) override {}
  void apply(const In<double>& r, const Out<double>& z) override { copy(r, z); }
};

std::unique_ptr<Preconditioner> make_preconditioner(Settings::Preconditioner kind) {
  if (kind == Settings::Preconditioner::amg) return std::make_unique<Multigrid>();
  if (kind == Settings::Preconditioner::jacobi) return std::make_unique<Jacobi>();
  if (kind == Settings::Preconditioner::chebyshev) return std::make_unique<Chebyshev>(4);
  return std::make_unique<Identity>();
}

}  // namespace

Solver::Solver(const Settings& settings)
    : settings_(settings), preconditioner_(make_preconditioner(settings.preconditioner)) {}

void Solver::set_matrix(const Matrix& a) {
  matrix_ = a;
  preconditioner_->set_up(a);
}

void Solver::set_similar_matrix(const Matrix& a, const In<Index>& old_rows) {
  matrix_ = a;
  preconditioner_->adapt(a, old_rows);
}

Outcome Solver::solve(const In<double>& b, const Out<double>& x, const Accuracy& accuracy) {
  const double size = std::sqrt(matrix_->layout.comm().sum(local_dot(b, b)));
  if (size == 0) {
    set_all(x, 0);
    return {true, 0, 0};
  }
  const double target = std::max(settings_.tolerance * accuracy.scale.value_or(size), rounding * size);
  const Outcome outcome =
      method_.solve(*matrix_, *preconditioner_, b, x, {target, accuracy.reduction, settings_.max_iterations});
  ++effort_.solves;
  effort_.iterations += outcome.iterations;
  effort_.most_iterations = std::max<std::int64_t>(effort_.most_iterations, outcome.iterations);
  return outcome;
}

}  // namespace sprue::linalg
