#pragma once

// The two matrices from which both algorithms build their corrections.

#include "physics/common/cell_matrix.hpp"
#include "physics/flow/equations.hpp"

namespace sprue::flow {

/// What a matrix has on its diagonal beyond the equations' own terms.
struct Damping {
  double relaxation = 1;  ///< the diagonal is divided by it
  double rate = 0;        ///< 1/s, of a time step that is not taken
};

/// How the velocity answers a force. The three components share one matrix, and are solved together.
/// It borrows the equations, and its functions are collective.
class VelocityBlock {
 public:
  VelocityBlock(const Equations& equations, const CellPattern& pattern, const linalg::Settings& linear,
                const linalg::Preconditioners& preconditioners);

  /// Follows the equations' coefficients. Returns whether the solver was set up anew.
  bool update(const Damping& damping, bool has_convection);
  void keep(Archive& archive) { matrix_.keep(archive, "velocity.matrix", solver_); }
  linalg::Solver& solver() { return solver_; }
  const linalg::Solver& solver() const { return solver_; }
  const linalg::Matrix& matrix() const { return matrix_.matrix(); }

 private:
  const Equations& equations_;
  CellMatrix matrix_;
  linalg::Solver solver_;
  Out<double> conductances_;
  Out<double> diagonal_;
  Out<Mat3> blocks_;
};

/// How the flows answer a pressure, if each cell moved with its mobility times the pressure's gradient.
/// It borrows the equations, and its functions are collective.
class PressureBlock {
 public:
  PressureBlock(const Equations& equations, const CellPattern& pattern, const linalg::Settings& linear,
                const linalg::Preconditioners& preconditioners);

  /// The caller sets the owned cells' here, in m^2/(Pa s), and then calls `update`.
  const Out<double>& mobilities() const { return mobilities_; }
  void update();
  void keep(Archive& archive) { matrix_.keep(archive, "pressure.matrix", solver_); }
  linalg::Solver& solver() { return solver_; }
  const linalg::Solver& solver() const { return solver_; }
  const linalg::Matrix& matrix() const { return matrix_.matrix(); }

  /// In a sealed mesh, takes from the owned cells' values what they have on average.
  void centre(const Out<double>& values) const;

 private:
  const Equations& equations_;
  CellMatrix matrix_;
  linalg::Solver solver_;
  Out<double> mobilities_;
  Out<double> conductances_;
  Out<double> diagonal_;
};

}  // namespace sprue::flow
