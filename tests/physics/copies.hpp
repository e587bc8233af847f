#pragma once

#include <cstdint>
#include <functional>

#include "tests/physics/run.hpp"

namespace sprue::test {

/// The largest copies between the device and the host, in bytes.
struct Copies {
  std::uint64_t in_loop = 0;  ///< from the history's first row to its last
  std::uint64_t overall = 0;  ///< from its first row on
};

/// Watches a run that is started with the options given to it.
Copies copies_during(const std::function<void(const Options&)>& run);

}  // namespace sprue::test
