#pragma once

#include <vector>

#include "apps/study/ledger.hpp"
#include "core/results/plot.hpp"

namespace sprue::study {

/// A search's progress, the leading results against each variable, and the spread of the samples.
std::vector<Plot> plots_of(const Ledger& ledger);

}  // namespace sprue::study
