#pragma once

#include "physics/flow/scheme.hpp"

namespace sprue::flow {

/// The fluid's viscosity, as kernels use it.
struct ViscosityLaw {
  /// `push` is the force that drives the flow, apart from moving boundaries, in N. `depth` is the volume over the area
  /// of the walls, in m.
  ViscosityLaw(const Fluid& fluid, const Closures& closures, double push, double depth);

  /// `shift` is the temperature's factor on times.
  KOKKOS_INLINE_FUNCTION double operator()(double rate, double shift) const {
    return shift * rheology.at_reference(shift * std::sqrt(rate * rate + least_rate * least_rate));
  }

  Rheology rheology;
  double temperature = 0;   ///< K, without the energy equation
  double typical_rate = 1;  ///< 1/s
  double least_rate = 0;    ///< keeps a power law finite where the melt is not sheared
};

/// Sets the viscosities and grips of the scheme's coefficients from its motion, or else from the typical shear rate.
/// Its mass flows become estimates, which do not depend on the yields. `shifts` are of the faces, or empty.
void find_viscosities(const Scheme& scheme, const ViscosityLaw& law, const In<double>& shifts, bool is_at_rest);

}  // namespace sprue::flow
