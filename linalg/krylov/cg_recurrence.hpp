#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

namespace sprue::linalg {

/// The numbers of conjugate gradients in Chronopoulos and Gear's form. r is the residual, z = M r and w = A z; p is
/// the direction and s = A p. Each z may be scaled by any positive factor.
///
/// That form would learn that it has converged only after one more use of the preconditioner, which is a fifth of a
/// short solve. So the length of the next residual is worked out from the same reduction.
struct CgRecurrence {
  /// Of the vectors, each with each as far as they are needed.
  struct Products {
    double rr, rz, rw, rs, zw, zs, ww, ws;
  };

  /// p = z + turn p and s = w + turn s; then x gains length p, and r loses length s.
  struct Step {
    double turn;
    double length;
    double residual;  ///< the 2-norm of r after it
  };

  double last_rz = 0;
  double ps = 0;
  double ss = 0;

  /// Nothing, if the method has broken down.
  std::optional<Step> next(const Products& of, bool is_first) {
    // The next residual's square is a difference, and cannot be told from 0 below this share of the last one's.
    constexpr double least_foreseen = 1e-12;
    const double turn = is_first ? 0 : of.rz / last_rz;
    last_rz = of.rz;
    ps = of.zw + turn * (2 * of.zs + turn * ps);
    ss = of.ww + turn * (2 * of.ws + turn * ss);
    if (!(of.rz > 0 && ps > 0)) return std::nullopt;
    const double length = of.rz / ps;
    const double foreseen = of.rr - length * (2 * (of.rw + turn * of.rs) - length * ss);
    return Step{turn, length, std::sqrt(std::max(foreseen, least_foreseen * of.rr))};
  }
};

}  // namespace sprue::linalg
