#pragma once

#include <memory>

#include "linalg/solver/solver.hpp"
#include "linalg/sparse/submatrix.hpp"

namespace sprue::linalg {

/// Solves on one set after another of the rows of a symmetric matrix, whose other unknowns are given. A solve costs in
/// proportion to the set, and a new set in proportion to its difference from the last.
///
/// That is so with the default settings. With others, and where a solve proves slow, the set's rows are packed and
/// given to a Solver. No answer depends on the sets before. All of it is collective.
class MaskedSolver {
 public:
  /// It borrows the matrix, which must be arranged in slices, and takes multigrid's aggregates from its present values.
  MaskedSolver(const Matrix& whole, const Settings& settings);
  MaskedSolver(const MaskedSolver&) = delete;
  MaskedSolver& operator=(const MaskedSolver&) = delete;
  ~MaskedSolver();

  /// `is_unknown` has a 1 or a 0 for the ghosts too, and must last while it is in use. `has_new_values` says whether
  /// the matrix has changed since the last call.
  void select(const In<Flag>& is_unknown, bool has_new_values);

  /// Improves the owned unknowns of x, so that A x + `load` is 0 in their rows. The load may be empty. The ghosts of x
  /// must be up to date, and are not afterwards.
  Outcome solve(const In<double>& load, const Out<double>& x, const Accuracy& accuracy);

  /// Unknowns that have no way to a load or a given value are 0, but coarse levels leave them a trace of the others'
  /// error. This sets them to 0, ghosts included.
  void clear_undriven(const In<double>& load, const Out<double>& x) const;

  const Effort& effort() const { return effort_; }
  Effort& effort() { return effort_; }

 private:
  struct InPlace;

  Outcome solve_in_place(const In<double>& load, const Out<double>& x, const Accuracy& accuracy);
  Outcome solve_packed(const In<double>& load, const Out<double>& x, const Accuracy& accuracy);

  Matrix whole_;
  Settings settings_;
  In<Flag> is_unknown_;
  std::unique_ptr<InPlace> in_place_;  ///< or null
  Submatrix submatrix_;
  Solver packed_solver_;
  bool is_packed_ = false;  ///< whether those two have the present set
  Scratch<double> packed_load_{"sprue::masked::packed_load"};
  Scratch<double> packed_x_{"sprue::masked::packed_x"};
  Effort effort_;
};

}  // namespace sprue::linalg
