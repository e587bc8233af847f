#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/base/log.hpp"

namespace sprue::flow {

struct Measurement {
  double rate = 0;         ///< 1/s
  double viscosity = 0;    ///< Pa s
  double temperature = 0;  ///< K; 0 in a table without temperatures
  std::int64_t line = 0;
};

struct RheometerTable {
  std::string file;
  std::vector<Measurement> rows;  ///< at least one

  bool has_temperatures() const { return rows.front().temperature > 0; }
};

/// Reads the bytes of a table of viscosities, as an instrument's software or a spreadsheet saved it: blocks of rows,
/// each below a header that names its columns, among titles and notes. `file` is for messages.
RheometerTable parse_rheometer_table(const std::string& bytes, const std::string& file, Log& log);

}  // namespace sprue::flow
