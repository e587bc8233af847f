#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <tuple>

#include "linalg/solver/methods.hpp"
#include "linalg/solver/preconditioners.hpp"

namespace sprue::linalg {

/// What a Solver has done so far.
struct Effort {
  std::int64_t solves = 0;
  std::int64_t iterations = 0;
  std::int64_t most_iterations = 0;  ///< of one solve

  void add(const Outcome& outcome);
  auto members() { return std::tie(solves, iterations, most_iterations); }
};

/// By default, a solve ends when its residual is below the tolerance times the norm of the load.
struct Accuracy {
  /// Takes the place of that norm, where the load is mostly large terms that cancel.
  std::optional<double> scale = {};
  /// Ends the solve once its first residual has fallen to this share, where a rough answer will do.
  double reduction = 0;
  /// Takes the place of the settings' limit.
  std::optional<int> max_iterations = {};

  /// For a load whose 2-norm is `size`.
  Goal goal(const Settings& settings, double size) const;
};

/// Settings, turned into a solver for one matrix after another.
class Solver {
 public:
  explicit Solver(const Settings& settings, const Preconditioners& preconditioners = {});

  /// Collective. The matrix's arrays must last while it is in use, and it must be set again if its values change.
  void set_matrix(const Matrix& a);

  /// Collective. The same, and cheaper, for a matrix with the pattern of the last one and values near to its own.
  void set_similar_values(const Matrix& a);

  /// Collective. Improves x, which has room for the ghosts.
  Outcome solve(const In<double>& b, const Out<double>& x, const Accuracy& accuracy = {});

  /// Collective. Applies the preconditioner once, for a larger system that has this matrix as a block.
  void precondition(const In<double>& r, const Out<double>& z) { preconditioner_->apply(r, z); }

  /// In the format that the settings ask for.
  const Matrix& matrix() const { return *matrix_; }
  const Effort& effort() const { return effort_; }
  Effort& effort() { return effort_; }
  /// For every solve from now on.
  void set_waypoint(Waypoint waypoint) { waypoint_ = std::move(waypoint); }

 private:
  Settings settings_;
  std::optional<Matrix> matrix_;
  ArrangedStore store_;
  std::unique_ptr<Preconditioner> preconditioner_;
  Methods methods_;
  Effort effort_;
  Waypoint waypoint_;
};

}  // namespace sprue::linalg
