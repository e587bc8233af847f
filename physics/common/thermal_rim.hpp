#pragma once

// The thermal conditions of boundaries and contacts, face by face.

#include <limits>

#include "core/fv/mesh.hpp"
#include "physics/common/thermal.hpp"

namespace sprue {

/// Temperatures, K.
struct Interval {
  double low = std::numeric_limits<double>::max();
  double high = std::numeric_limits<double>::lowest();

  KOKKOS_INLINE_FUNCTION void include(double value) {
    low = math::min(low, value);
    high = math::max(high, value);
  }
};

/// What lies beyond a face of the boundary.
struct Surroundings {
  ThermalCondition::Kind kind = ThermalCondition::Kind::insulated;
  double value = 0;        ///< K, or the heat into the body in W
  double conductance = 0;  ///< of heat transfer, W/K
};

struct ThermalRim {
  /// Collective. There is a condition for each label of a boundary, and a coefficient in W/(m^2 K) for each contact.
  ThermalRim(const fv::Mesh& mesh, const std::vector<ThermalCondition>& conditions,
             const std::vector<double>& contacts);

  In<Surroundings> surroundings;
  In<double> resistances;  ///< of each interface, K/W

  // These are of the whole mesh.
  Interval given;  ///< the temperatures of boundaries and surroundings
  bool is_heated = false;
  bool is_cooled = false;  ///< by a given flux
  bool has_interfaces = false;
};

}  // namespace sprue
