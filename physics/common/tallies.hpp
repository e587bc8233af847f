#pragma once

// Sums and extremes of arrays on the device, over all ranks. Every function is collective.

#include "core/fv/mesh.hpp"
#include "physics/common/measures.hpp"

namespace sprue {

/// Of the values that have a weight above 0. If none has, `min` is above `max`. The mean shows any that is not finite.
Spread spread_of(const Communicator& comm, const In<double>& values, const In<double>& weights);

double sum_of(const Communicator& comm, const In<double>& values);
double sum_of_magnitudes(const Communicator& comm, const In<double>& values);
/// The 2-norm.
double length_of(const Communicator& comm, const In<double>& values);

/// The centre of the cell with the largest magnitude, where each owned cell has `width` values.
Vec3 place_of_largest(const fv::Mesh& mesh, const In<double>& values, int width);

}  // namespace sprue
