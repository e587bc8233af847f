#pragma once

#include <memory>

#include "physics/flow/blocks.hpp"
#include "physics/flow/gauges.hpp"

namespace sprue::flow {

/// A way to turn the equations' residual into a step towards their solution. It borrows the equations.
class Algorithm {
 public:
  Algorithm() = default;
  Algorithm(const Algorithm&) = delete;
  Algorithm& operator=(const Algorithm&) = delete;
  virtual ~Algorithm() = default;

  /// Collective. `step` has room for the ghosts. Returns false if a linear solve broke down.
  virtual bool propose(const Scales& scales, const Out<Motion>& step) = 0;
  /// Whether the last step was short only because its linear solve got nowhere.
  virtual bool is_stalled() const { return false; }
  virtual std::vector<linalg::Effort> efforts() const = 0;
  /// Collective.
  virtual void keep(Archive& archive) = 0;
};

/// Solves velocity and pressure together, by a Krylov method on the whole discretisation.
std::unique_ptr<Algorithm> coupled_algorithm(const Equations& equations, const CellPattern& pattern,
                                             const SolverSettings& settings,
                                             const linalg::Preconditioners& preconditioners);

/// Solves the velocity, and then corrects it and the pressure: SIMPLE, in its consistent form.
std::unique_ptr<Algorithm> simple_algorithm(const Equations& equations, const CellPattern& pattern,
                                            const SolverSettings& settings,
                                            const linalg::Preconditioners& preconditioners);

}  // namespace sprue::flow
