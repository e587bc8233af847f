#pragma once

// What the decks of flow and heat say about time, iterations and probes, in SI.

#include <algorithm>
#include <cmath>
#include <string>

#include "core/base/error.hpp"
#include "core/base/vec3.hpp"

namespace sprue {

/// A transient run, s. It takes equal steps, the longest that are no longer than `step`.
struct TimeSpan {
  double step = 0;
  double end = 0;

  std::int64_t steps() const { return std::max<std::int64_t>(1, std::llround(std::ceil(end / step * (1 - 1e-12)))); }
};

/// When the iteration towards a steady state, or within one time step, ends.
struct IterationLimits {
  double tolerance = 1e-5;  ///< the relative error that it may leave
  int max_iterations = 500;
};

struct Probe {
  std::string name;
  Vec3 position;
  Place place = {};
};

}  // namespace sprue
