#pragma once

#include <vector>

#include "core/fem/locate.hpp"
#include "physics/infusion/mould.hpp"
#include "physics/infusion/snapshot.hpp"

namespace sprue::infusion {

/// The fields of a Snapshot, interpolated to a sensor.
struct Reading {
  double fill = 0;
  double fill_rate = 0;  ///< 1/s
  double impulse = 0;
  double pressure = 0;
  double shown_pressure = 0;  ///< as `show_pressures` has it
};

class Sensors {
 public:
  /// Collective. Refuses a sensor that is off the mesh.
  Sensors(const std::vector<Sensor>& sensors, const Mould& mould);

  /// Collective.
  std::vector<Reading> read(const Snapshot& part) const;

 private:
  const Mould& mould_;
  In<fem::Stencil> stencils_;
  Out<double> values_;
};

}  // namespace sprue::infusion
