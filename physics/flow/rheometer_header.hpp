#pragma once

// Which columns of a rheometer's table hold what, and in which units.

#include <optional>
#include <string>

#include "core/base/types.hpp"
#include "core/input/csv.hpp"
#include "core/input/units.hpp"

namespace sprue::flow {

/// A line that names a viscosity, and a shear rate or a frequency.
struct RheometerHeader {
  Place place;
  char separator = ',';
  csv::Fields names;
  csv::Fields units = {};  ///< from a row of their own, if there is one

  /// The header that `line` is, if it is one.
  static std::optional<RheometerHeader> in(const std::string& line, const Place& place);
  /// Keeps the units of a line below the header, if it has any, and says so.
  bool take_units(const std::string& line);
};

struct RheometerColumn {
  Index position = none;
  Unit unit;  ///< of a frequency, to rad/s
};

struct RheometerColumns {
  RheometerColumn rate;
  RheometerColumn viscosity;
  std::optional<RheometerColumn> temperature;
  bool is_oscillatory = false;  ///< the columns are a frequency and a complex viscosity
  bool is_apparent = false;     ///< the rate is a capillary's, without Rabinowitsch's correction
};

/// It refuses a unit that is missing or unknown, and two columns of which either might be meant.
RheometerColumns choose_columns(const RheometerHeader& header);

}  // namespace sprue::flow
