#pragma once

// What a result, a field or a column of the history measures. That is read from its name, so a new physics gets its
// units by naming its results as the others do.

#include <string>

#include "core/input/dimension.hpp"

namespace sprue {

/// A unit to show values in.
struct ShownUnit {
  std::string symbol = {};
  double size = 1;  ///< in SI
  double zero = 0;  ///< in SI

  double from_si(double value) const { return (value - zero) / size; }
  /// "Pressure (bar)", or the name alone for a pure number.
  std::string labelling(const std::string& name) const { return symbol.empty() ? name : name + " (" + symbol + ")"; }
};

struct Quantity {
  std::string name = {};  ///< "pressure"; empty if it is not known, and then the values are taken as pure numbers
  Dimension dimension = {};
  /// Whether its values are apt to span decades.
  bool is_wide = false;

  /// The workshop's unit for values up to this magnitude.
  ShownUnit unit_for(double largest) const;
  /// "2.5 bar".
  std::string in_words(double value) const;
};

/// `dotted` is a result's key, such as "gates.inlet.peak_pressure".
Quantity quantity_named(const std::string& dotted);

/// "Peak pressure", from "peak_pressure".
std::string heading_of(std::string name);

}  // namespace sprue
