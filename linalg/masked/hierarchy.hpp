#pragma once

#include <deque>

#include "linalg/amg/coarsest.hpp"
#include "linalg/masked/descent.hpp"
#include "linalg/masked/sliced.hpp"

namespace sprue::linalg::masked {

/// Multigrid's levels for the rows and columns of a matrix that a mask picks out. It coarsens the whole matrix once.
/// When the mask or the values change, it works out again only the entries that they reach, and allocates nothing.
class Hierarchy {
 public:
  /// Every level but the coarsest.
  struct Level {
    Level(const Matrix& masked, const Coarsened& next, const Workings& workings);

    Matrix matrix;
    Descent descent;
    Sliced a;
    Sliced restriction;
    Sliced prolongation;
    Out<float> scale;  ///< of each padded row: 1 over the sum of its magnitudes, or 0
  };

  /// Collective. It borrows the matrix, which must be arranged in slices, and picks no row yet.
  explicit Hierarchy(const Matrix& whole);

  /// Collective. `is_picked` covers the ghosts too.
  void follow(const In<Flag>& is_picked, bool has_new_values);

  /// There are none if the matrix is too small to coarsen.
  const std::deque<Level>& levels() const { return levels_; }
  const Matrix& coarsest_matrix() const { return levels_.back().descent.coarse(); }
  Preconditioner& coarsest() { return coarsest_; }
  In<Flag> is_picked() const { return mask_; }
  /// Whether a row is picked, and has a column that is not.
  In<Flag> is_rim() const { return is_rim_; }
  /// Of the finest level, by the last `follow`.
  In<Flag> changed_rows() const { return changed_; }
  /// As Sliced's, for all levels.
  void assume_live(double share);

 private:
  Matrix whole_;
  double unit_;  ///< the power of two that all its matrices are multiplied by, which keeps them in the range of singles
  Rows masked_;
  Neighbourhood neighbourhood_;
  Out<Flag> mask_;
  Out<Flag> is_rim_;
  Out<Flag> flipped_;
  Out<Flag> touched_;
  Out<Flag> changed_;
  std::deque<Level> levels_;
  Coarsest coarsest_;
};

}  // namespace sprue::linalg::masked
