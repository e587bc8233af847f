#include "linalg/krylov/gmres.hpp"

#include <algorithm>
#include <cmath>

namespace sprue::linalg {
namespace {

// The small least-squares problem, which Givens rotations keep triangular.
class Hessenberg {
 public:
  explicit Hessenberg(double first_residual) : load_{first_residual} {}

  /// Returns the residual's norm with this column.
  double add_column(std::vector<double> column, double below) {
    const std::size_t last = columns_.size();
    for (std::size_t k = 0; k < last; ++k) {
      const double upper = column[k];
      column[k] = cosines_[k] * upper + sines_[k] * column[k + 1];
      column[k + 1] = cosines_[k] * column[k + 1] - sines_[k] * upper;
    }
    const double length = std::hypot(column[last], below);
    cosines_.push_back(column[last] / length);
    sines_.push_back(below / length);
    column[last] = length;
    columns_.push_back(std::move(column));
    load_.push_back(-sines_[last] * load_[last]);
    load_[last] *= cosines_[last];
    return std::abs(load_.back());
  }

  std::vector<double> solution() const {
    std::vector<double> y(load_.begin(), load_.end() - 1);
    for (std::size_t k = y.size(); k-- > 0;) {
      y[k] /= columns_[k][k];
      for (std::size_t row = 0; row < k; ++row) y[row] -= columns_[k][row] * y[k];
    }
    return y;
  }

 private:
  std::vector<std::vector<double>> columns_;
  std::vector<double> cosines_;
  std::vector<double> sines_;
  std::vector<double> load_;
};

}  // namespace

Outcome FlexibleGmres::iterate(const Operator& a, const In<double>& b, const Out<double>& x, const Goal& goal,
                               bool is_zero) {
  orthonormal_.set_length(a.unknowns());
  preconditioned_.set_length(a.unknowns_with_ghosts());
  const Out<double> r = head(orthonormal_[0], a.unknowns());
  if (is_zero) copy(head(b, a.unknowns()), r);
  Outcome outcome{false, 0, is_zero ? a.length_of(r) : a.residual(b, x, r)};
  const Pursuit pursuit(goal, outcome.residual);
  while (pursuit.goes_on(outcome)) {
    if (a.waypoint) a.waypoint({{&outcome}, {}, {x, r}});
    cycle(a, pursuit.target(), std::min(restart_, goal.max_iterations - outcome.iterations), x, outcome);
    if (pursuit.goes_on(outcome)) outcome.residual = a.residual(b, x, r);
  }
  return pursuit.verdict(outcome);
}

// Classical Gram-Schmidt, which needs two sums over the ranks however long the basis is.
void FlexibleGmres::cycle(const Operator& a, double target, int most_iterations, const Out<double>& x,
                          Outcome& outcome) {
  const Communicator& comm = a.layout.comm();
  const std::size_t owned = a.unknowns();
  Hessenberg small(outcome.residual);
  double length = outcome.residual;
  for (int k = 0; k < most_iterations && outcome.residual > target; ++k, ++outcome.iterations) {
    const Out<double> newest = head(orthonormal_[k], owned);
    const Out<double> next = head(orthonormal_[k + 1], owned);
    const Out<double> direction = head(preconditioned_[k], a.unknowns_with_ghosts());
    combine(1 / length, newest, 0, newest);
    a.precondition(newest, direction);
    a.apply(direction, next);

    const std::vector<double> column = orthonormal_.dots(comm, next, k + 1);
    std::vector<double> negated(column.size());
    std::transform(column.begin(), column.end(), negated.begin(), std::negate<>());
    orthonormal_.add_to(negated, next);
    length = a.length_of(next);
    outcome.residual = small.add_column(column, length);
  }
  if (std::isfinite(outcome.residual)) preconditioned_.add_to(small.solution(), head(x, owned));
}

}  // namespace sprue::linalg
