#pragma once

// The records that flow keeps in cells and on faces. Solvers see each as so many doubles.

#include "core/base/mat3.hpp"

namespace sprue::flow {

struct Motion {
  Vec3 velocity;
  double pressure = 0;
};

/// The gradients of a Motion.
struct Slopes {
  Mat3 velocity;
  Vec3 pressure;
};

/// What leaves through a face, or is missing from a cell's balance.
struct Flux {
  Vec3 momentum;      ///< N
  double volume = 0;  ///< m^3/s
};

/// sqrt(2 D:D), 1/s.
SPRUE_PORTABLE double shear_rate(const Mat3& gradient) {
  return std::sqrt(std::fmax(contract(gradient, gradient + transposed(gradient)), 0.0));
}

}  // namespace sprue::flow
