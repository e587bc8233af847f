#pragma once

#include "core/device/device.hpp"
#include "physics/common/thermal.hpp"

namespace sprue {

/// The thermal properties of each cell against temperature, for kernels.
class Materials {
 public:
  /// `regions` is the place in `materials` of each cell and ghost.
  Materials(const std::vector<ThermalMaterial>& materials, const std::vector<Index>& regions);

  KOKKOS_INLINE_FUNCTION double density(Index cell) const { return tables_(regions_(cell)).density; }
  KOKKOS_INLINE_FUNCTION double conductivity(Index cell, double temperature) const {
    return piece_at(tables_(regions_(cell)).conductivity, temperature).value_at(temperature);
  }
  KOKKOS_INLINE_FUNCTION double specific_heat(Index cell, double temperature) const {
    return piece_at(tables_(regions_(cell)).specific_heat, temperature).value_at(temperature);
  }
  /// J/kg, from a level of the material's own.
  KOKKOS_INLINE_FUNCTION double enthalpy(Index cell, double temperature) const {
    const Piece& piece = piece_at(tables_(regions_(cell)).specific_heat, temperature);
    return piece.integral + (temperature - piece.start) * (piece.value + piece.value_at(temperature)) / 2;
  }
  /// The inverse of `enthalpy`, for a specific heat above 0.
  KOKKOS_INLINE_FUNCTION double temperature(Index cell, double enthalpy) const {
    const Table table = tables_(regions_(cell)).specific_heat;
    Index k = table.last;
    while (k > table.first && enthalpy < pieces_(k).integral) --k;
    const Piece& piece = pieces_(k);
    const double rest = enthalpy - piece.integral;
    return piece.start + 2 * rest / (piece.value + std::sqrt(piece.value * piece.value + 2 * piece.slope * rest));
  }

  /// A straight part of a property. A table's first also holds below its start.
  struct Piece {
    double start = 0;  ///< K
    double value = 0;
    double slope = 0;
    double integral = 0;

    KOKKOS_INLINE_FUNCTION double value_at(double temperature) const { return value + slope * (temperature - start); }
  };
  struct Table {
    Index first = 0;
    Index last = 0;
  };
  struct Tables {
    Table conductivity;
    Table specific_heat;
    double density = 0;
  };

 private:
  KOKKOS_INLINE_FUNCTION const Piece& piece_at(Table table, double temperature) const {
    while (table.first < table.last) {
      const Index middle = (table.first + table.last + 1) / 2;
      if (temperature < pieces_(middle).start)
        table.last = middle - 1;
      else
        table.first = middle;
    }
    return pieces_(table.first);
  }

  In<Index> regions_;
  In<Tables> tables_;
  In<Piece> pieces_;
};

}  // namespace sprue
