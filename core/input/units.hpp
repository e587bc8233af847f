#pragma once

#include <string>

#include "core/input/dimension.hpp"
#include "core/input/scanner.hpp"

namespace sprue {

/// A unit, whose size in SI is `factor` times ten to the `decade`. The power of ten is kept apart so that "45 %" and
/// "0.45" are the same double.
struct Unit {
  Dimension dimension = {};
  double factor = 1;
  int decade = 0;
  double zero = 0;  ///< kelvin at which its scale starts, for degC and degF on their own

  double size() const { return scaled(1); }
  double to_si(double value) const { return scaled(value) + zero; }

 private:
  double scaled(double value) const;
};

/// Reads the rest of `text` as a unit of the dimension `wanted`.
Unit read_unit(Scanner& text, const Dimension& wanted);

/// The unit of a bare number: "Pa*s", "kg*m^-3". It is empty for a pure number.
std::string si_unit(const Dimension& dimension);

}  // namespace sprue
