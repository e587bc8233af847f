#pragma once

#include "linalg/krylov/goal.hpp"
#include "linalg/masked/cycle.hpp"

namespace sprue::linalg::masked {

/// Conjugate gradients in double precision on the rows that a hierarchy has picked. All of it is collective.
class Cg {
 public:
  /// The 2-norms of a system's right-hand side and of its first residual.
  struct Start {
    double load;
    double residual;
  };

  /// It borrows both.
  Cg(const Matrix& whole, Hierarchy& hierarchy);

  /// Has the hierarchy follow.
  void select(const In<Flag>& is_picked, bool has_new_values);

  /// Begins on A x + `load` = 0, where x is given in the other rows. The load may be empty.
  Start begin(const In<double>& load, const In<double>& x);
  /// Goes on from there, and adds what it has gained to x.
  Outcome iterate(const Start& start, const Goal& goal, const Out<double>& x);

 private:
  Matrix whole_;
  Hierarchy& hierarchy_;
  Cycle cycle_;
  // As CgRecurrence names them.
  Out<double> r_;
  Out<double> w_;
  Out<double> p_;
  Out<double> s_;
  Out<double> gain_;
};

}  // namespace sprue::linalg::masked
