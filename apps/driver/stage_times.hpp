#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/base/communicator.hpp"
#include "core/base/stopwatch.hpp"
#include "core/results/results.hpp"

namespace sprue::driver {

/// The wall time of each stage of a job, as the slowest rank saw it. All of it is collective.
class StageTimes {
 public:
  explicit StageTimes(const Communicator& comm) : comm_(comm) {}

  /// Adds the time since the last stage ended to this one's.
  void end_of(const std::string& stage);
  /// Sets `run.seconds`.
  void report(Results& results) const;

 private:
  Communicator comm_;
  Stopwatch whole_;
  Stopwatch stage_;
  std::vector<std::pair<std::string, double>> seconds_;
};

}  // namespace sprue::driver
