#pragma once

#include <string>
#include <vector>

#include "physics/infusion/case.hpp"

namespace sprue::infusion {

/// A case in words, a line each. `port_nodes` counts the nodes of each gate and then of each vent.
std::vector<std::string> describe_case(const Case& setup, double pore_volume,
                                       const std::vector<GlobalIndex>& port_nodes);

}  // namespace sprue::infusion
