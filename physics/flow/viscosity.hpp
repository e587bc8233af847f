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

  /// Takes the rate that a push drives from the melt's mean shear rate. Before there is one, it is only a guess, and in
  /// a contraction it is too high by many powers of ten.
  void follow(double mean_rate);
  bool is_pushed() const { return guessed_rate > 0; }

  Rheology rheology;
  double temperature = 0;    ///< K, without the energy equation
  double typical_shift = 1;  ///< the temperature's factor on times, before the temperature is known
  double given_rate = 0;     ///< 1/s, that inlets and moving walls make
  double guessed_rate = 0;   ///< that the push would make in a straight channel
  double typical_rate = 1;
  double least_rate = 0;  ///< keeps a power law finite where the melt is not sheared

 private:
  void set_typical_rate(double pushed_rate);
};

/// Collective. The mean over the volume, 1/s.
double mean_shear_rate(const Scheme& scheme, const Communicator& comm);

/// Collective. For a motion that a push drives at the viscosity of the typical rate: the factor on its velocities at
/// which the real viscosity spends just the work of that push.
double balancing_factor(const Scheme& scheme, const ViscosityLaw& law, const Communicator& comm);

/// Sets the viscosities and grips of the scheme's coefficients from its motion, or else from the typical shear rate.
/// Its mass flows become estimates, which do not depend on the yields. `shifts` are of the faces, or empty.
void find_viscosities(const Scheme& scheme, const ViscosityLaw& law, const In<double>& shifts, bool is_at_rest);

}  // namespace sprue::flow
