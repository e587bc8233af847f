#pragma once

// How far multigrid coarsens, and what it does there.

#include "linalg/amg/direct.hpp"
#include "linalg/relax/chebyshev.hpp"

namespace sprue::linalg {

/// For aggregating the level at this depth, which is 0 for the finest.
double strength_threshold(std::size_t depth);
bool needs_coarsening(const Matrix& a);
/// Coarsening stalls on a matrix that falls into many pieces.
bool has_stalled(const Matrix& fine, const Matrix& coarse);

/// Inverts the last level, or only smooths it if coarsening has left it too large for that.
class Coarsest : public Preconditioner {
 public:
  void set_up(const Matrix& a) override;
  void apply(const In<double>& r, const Out<double>& z) override { chosen_->apply(r, z); }

 private:
  DirectInverse direct_;
  Chebyshev last_resort_{8};
  Preconditioner* chosen_ = nullptr;
};

}  // namespace sprue::linalg
