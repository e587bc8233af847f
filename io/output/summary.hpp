#pragma once

#include <string>

#include "core/results/results.hpp"

namespace sprue::io {

/// The text of summary.json: `format`, `converged`, and then the values in their order. What is not finite is null.
std::string summary_json(const Results& results);

}  // namespace sprue::io
