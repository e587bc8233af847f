#pragma once

#include <vector>

#include "linalg/masked/hierarchy.hpp"

namespace sprue::linalg::masked {

/// One V-cycle in single precision. Rounding adds to the error's energy only its own square times the condition
/// number, so conjugate gradients in double still reach every digit.
class Cycle {
 public:
  /// It borrows the hierarchy.
  explicit Cycle(Hierarchy& hierarchy);

  /// Collective. About the finest matrix's inverse, times `factor` r. r has its padded rows, and the factor should
  /// bring it near 1. The result lasts until the next call, and has room for the ghosts. It is 0 in the rows that are
  /// not picked.
  float* apply(const double* r, double factor);
  /// To be called after the hierarchy's.
  void follow();
  /// To be called after it has met a value that was not finite.
  void wipe();

 private:
  struct Vectors {
    Singles load;
    Singles x;
    Singles other;
    std::optional<Halo> handover;  ///< of the load
  };

  float* descend(std::size_t depth);
  float* solve_coarsest();

  Hierarchy& hierarchy_;
  std::vector<Vectors> vectors_;  ///< of each level, and of the coarsest
  Out<double> coarsest_load_;
  Out<double> coarsest_x_;
};

}  // namespace sprue::linalg::masked
