#pragma once

// A picture as web/picture.js reads it: JSON, with arrays in base 64. Positions and values have 16 bits.

#include <limits>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "io/report/picture.hpp"

namespace sprue::report {

/// A column of one of a picture's tables.
struct Scale {
  std::string name;  ///< the field's
  // Of the field's finite values, in SI.
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  void include(double value);
};

/// There is a scale for each column of `at_points`, and then for each of `in_cells`.
nlohmann::json encode(const Picture& picture, const std::vector<Scale>& scales);

/// To the digits that a picture can show.
nlohmann::json encode(const std::vector<Vec3>& points);
double to_seven_digits(double value);

}  // namespace sprue::report
