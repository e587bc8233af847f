#pragma once

#include "tests/physics/run.hpp"

namespace sprue::test {

/// Collective. Saves a run early, midway and at its last waypoint, and goes on from each. With hints, every result and
/// field must be that of the unbroken run. Without them, and on one rank, `keys` must be within `tolerance`.
void expect_restarts(const std::function<Solved(const Options&)>& run, const std::vector<std::string>& keys,
                     double tolerance);

}  // namespace sprue::test
