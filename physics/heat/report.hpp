#pragma once

#include <string>
#include <vector>

#include "core/results/results.hpp"
#include "physics/heat/case.hpp"
#include "physics/heat/outcome.hpp"

namespace sprue::heat {

/// The case in words, a line each.
std::vector<std::string> describe_case(const Case& setup);

/// A boundary without area, or a region whose `min` is above its `max`, holds nothing: its temperatures are null.
Results report(const Case& setup, Outcome outcome);

}  // namespace sprue::heat
