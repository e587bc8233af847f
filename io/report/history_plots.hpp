#pragma once

#include <vector>

#include "core/results/plot.hpp"
#include "io/output/thinned_history.hpp"

namespace sprue::report {

/// A plot for each quantity among the columns, against the first column.
std::vector<Plot> plots_of(const io::ThinnedHistory& history);

}  // namespace sprue::report
