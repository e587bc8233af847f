#pragma once

#include "core/fv/mesh.hpp"
#include "linalg/solver/solver.hpp"

namespace sprue {

/// A row for each owned cell: itself, and then the cells across its faces. Copies share their arrays.
struct CellPattern {
  explicit CellPattern(const fv::Mesh& mesh);

  fv::Grid grid;
  Layout layout;
  In<Offset> starts;
  In<Index> columns;
};

/// What passes between cells. All but the first may be empty.
struct Transport {
  In<double> conductances;     ///< of each face. On the boundary it ties the cell to a given value.
  In<double> flows = {};       ///< through each face. Inner ones bring the value of the cell upstream.
  In<double> capacities = {};  ///< of each cell and ghost: what a unit of flow carries, if not 1
  In<double> diagonal = {};    ///< of each owned cell
  bool has_flows = false;      ///< the same on all ranks, whether or not they have faces
};

/// The two-point, upwind matrix of a transport equation. It stands in for the full discretisation in linear solves.
class CellMatrix {
 public:
  explicit CellMatrix(const CellPattern& pattern);

  void assemble(const Transport& transport);
  /// Makes it act on the three components of a vector, which `blocks` may couple.
  void widen(const std::optional<In<Mat3>>& blocks);
  const linalg::Matrix& matrix() const { return matrix_; }

  /// Collective. Gives it to a solver, which keeps its coarse levels for as long as the diagonal stays near theirs.
  /// Returns whether they were built anew.
  bool hand_to(linalg::Solver& solver);
  /// Collective. Its values, and those that the solver's coarse levels were built from, are hints.
  void keep(Archive& archive, const std::string& name, linalg::Solver& solver);

 private:
  bool has_drifted() const;

  fv::Grid grid_;
  Out<double> values_;
  // As they were when the solver was last set up in full.
  Out<double> coarsened_values_;
  Out<Mat3> coarsened_blocks_;
  std::optional<bool> was_symmetric_;

  linalg::Matrix matrix_;
};

}  // namespace sprue
