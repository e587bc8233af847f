#pragma once

// A viscosity's constants as they were found from a rheometer's table, and how far they can be trusted.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace sprue::flow {

struct Interval {
  double min = 0;
  double max = 0;
};

struct FitConstant {
  std::string name;  ///< in the deck
  std::string unit;  ///< likewise; empty for a bare number
  double value = 0;  ///< in SI
  bool is_of_shift = false;
  /// The standard error of its logarithm, which is about its relative error. None if the deck gave the value.
  std::optional<double> uncertainty = {};
};

struct Fit {
  std::string file;
  std::vector<FitConstant> constants;
  int rows = 0;
  double typical_error = 0;  ///< the root mean square, over the rows, of the model over the measurement, less 1
  double worst_error = 0;    ///< the largest magnitude of that
  std::int64_t worst_line = 0;
  Interval rates;                        ///< 1/s, of the rows, once they are shifted to the reference temperature
  std::optional<Interval> temperatures;  ///< K, of the rows, if they are known
};

}  // namespace sprue::flow
