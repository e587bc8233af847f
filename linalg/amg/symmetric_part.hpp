#pragma once

#include "linalg/sparse/csr.hpp"

namespace sprue::linalg {

/// What aggregation and the smoothing of the prolongation see of a matrix with convection.
///
/// `values` are those of a matrix with the same pattern and row sums, whose couplings within the rank are the means of
/// both directions. `shares` is 1 in a row of pure diffusion and falls to 0 in one of pure convection.
/// The pattern must be symmetric.
void symmetric_part(const Csr& a, const Out<double>& values, const Out<double>& shares);

}  // namespace sprue::linalg
