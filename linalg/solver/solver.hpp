#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "linalg/krylov/cg.hpp"
#include "linalg/solver/settings.hpp"

namespace sprue::linalg {

/// What a Solver has done so far.
struct Effort {
  std::int64_t solves = 0;
  std::int64_t iterations = 0;
  std::int64_t most_iterations = 0;  ///< of one solve
};

/// Settings, turned into a solver for one symmetric positive definite matrix after another.
class Solver {
 public:
  explicit Solver(const Settings& settings);

  /// Collective. The matrix's arrays must last while it is in use.
  void set_matrix(const Matrix& a);

  /// Collective. Improves x, which has room for the ghosts, until the residual is below the tolerance times the norm
  /// of b. Where b is mostly large terms that cancel, the caller should give a truer `scale` to use in its place.
  Outcome solve(const In<double>& b, const Out<double>& x, std::optional<double> scale = {});

  const Effort& effort() const { return effort_; }

 private:
  Settings settings_;
  std::optional<Matrix> matrix_;
  std::unique_ptr<Preconditioner> preconditioner_;
  ConjugateGradients method_;
  Effort effort_;
};

}  // namespace sprue::linalg
