#pragma once

// The keys about time, iterations and probes that flow and heat share, and how they are read.

#include <optional>
#include <vector>

#include "core/input/entry.hpp"
#include "physics/common/controls.hpp"

namespace sprue {

Key time_key();
Key probes_key();
/// The table `solver`, with `tolerance`, `max_iterations`, `linear` and these.
Key solver_key(std::vector<Key> more = {});
/// The settings of a linear solve inside an outer iteration, which may be loose.
Key inner_linear_key();

std::optional<TimeSpan> read_time(const Entry& time);
std::vector<Probe> read_probes(const Entry& probes);
/// `defaults`, with whatever the deck gives in their place.
IterationLimits read_limits(const Entry& solver, const IterationLimits& defaults);

}  // namespace sprue
