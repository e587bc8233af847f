#pragma once

#include <string>
#include <vector>

#include "core/results/results.hpp"
#include "physics/flow/case.hpp"
#include "physics/flow/outcome.hpp"

namespace sprue::flow {

/// The case in words, a line each.
std::vector<std::string> describe_case(const Case& setup);

/// The means and extremes of a boundary without area are null.
Results report(const Case& setup, Outcome outcome);

std::vector<CellField> named_fields(Fields fields, bool has_energy);

}  // namespace sprue::flow
