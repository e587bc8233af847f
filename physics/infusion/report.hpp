#pragma once

// A case and its outcome, as keys and in words.

#include <string>
#include <vector>

#include "core/results/results.hpp"
#include "physics/infusion/case.hpp"
#include "physics/infusion/outcome.hpp"

namespace sprue::infusion {

/// `port_nodes` counts the nodes of each gate and then of each vent.
std::vector<std::string> describe_case(const Case& setup, double pore_volume,
                                       const std::vector<GlobalIndex>& port_nodes);

Results report(const Case& setup, Outcome outcome);

}  // namespace sprue::infusion
