#pragma once

// What the decks of flow and heat say about heat, in SI.

#include <cstdint>
#include <vector>

#include "core/input/expression.hpp"

namespace sprue {

/// A property against temperature: linear between its rows, and constant beyond them. One row makes a constant.
struct Property {
  struct Row {
    double temperature = 0;  ///< K, ascending
    double value = 0;
  };

  std::vector<Row> rows;

  static Property constant(double value) { return {{{0, value}}}; }
};

/// Where nothing moves and the run is steady, the density and the specific heat may be 0.
struct ThermalMaterial {
  Property conductivity;                           ///< W/(m K)
  Property specific_heat = Property::constant(0);  ///< J/(kg K)
  double density = 0;                              ///< kg/m^3
};

struct ThermalCondition {
  enum class Kind : std::uint8_t { insulated, temperature, heat_transfer, heat_flux };

  Kind kind = Kind::insulated;
  /// The boundary's temperature or the ambient one, K; or the flux into the body, W/m^2.
  Expression value = {};
  double coefficient = 0;  ///< of heat transfer, W/(m^2 K)
  Place place = {};        ///< of `value`
};

}  // namespace sprue
