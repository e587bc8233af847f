#pragma once

#include <string>
#include <vector>

namespace sprue {

/// Takes a run's history as it happens. Every rank calls it with the same values.
class Recorder {
 public:
  Recorder() = default;
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  virtual ~Recorder() = default;

  /// Collective. Names the columns, once, before the first row.
  virtual void begin_history(const std::vector<std::string>& columns) = 0;
  /// Collective. One value for each column, in SI.
  virtual void add_row(const std::vector<double>& values) = 0;
};

}  // namespace sprue
