#pragma once

#include "core/results/archive.hpp"
#include "physics/reacting_flow/case.hpp"
#include "physics/reacting_flow/points.hpp"

namespace sprue::reacting_flow {

/// Of what is conserved in a cubic metre, and of its fluxes and sources. The density is the sum of the species'.
namespace conserved {
enum Place : std::uint8_t { momentum = 0, energy = 3, species };
}
/// Of the values whose gradients are taken.
namespace primitive {
enum Place : std::uint8_t { velocity = 0, temperature = 3, mole_fractions };
}

/// All the arrays of a block, for a kernel to hold. In SI, with kmol.
struct Field {
  int species;
  const double* thermo;  ///< as in chemistry::Tables
  const double* molar_masses;
  const double* moles_in_kilogram;

  // Conserved.
  Fields state;  ///< after the last step
  Fields stage;  ///< at which the rates of change are found next
  Fields sum;    ///< of the step so far
  Fields error;  ///< of that
  Fields sources;
  Fields fluxes;  ///< along each of the grid's dimensions in turn

  // What follows from the last stage.
  Fields primitives;
  Fields diffusivities;  ///< each species' flux over the gradient of its mole fraction
  double* density;
  double* pressure;
  double* sound_speed;
  double* viscosity;
  double* conductivity;
  double* heat_release;

  double* far_pressure;  ///< to which an outflow returns
  double* misfit;        ///< the largest error of the step, over its tolerance

  KOKKOS_INLINE_FUNCTION int width() const { return conserved::species + species; }
};

/// A rank's block, with its arrays.
class DeviceField {
 public:
  DeviceField(const Case& setup, const Block& block);

  /// Those of such a block on the device.
  static double bytes_for(const Case& setup, const Block& block);

  const Box& box() const { return box_; }
  const Field& field() const { return field_; }
  /// Of a point of the block, by its place among them.
  Vec3 position(Index point) const;

  /// Collective. The state, and the temperatures from which the next ones are sought.
  void keep(Archive& archive) const;

 private:
  Triple in_grid(Index point) const;

  Grid grid_;
  Block block_;
  In<double> constants_;
  In<double> weights_;
  Out<double> values_;
  Box box_{};
  Field field_{};
};

}  // namespace sprue::reacting_flow
