#pragma once

// What the user is told of a fit. Each of these does nothing for a fluid without one.

#include <string>
#include <vector>

#include "core/base/communicator.hpp"
#include "core/results/results.hpp"
#include "physics/flow/case.hpp"
#include "physics/flow/outcome.hpp"

namespace sprue::flow {

/// The misfit, and the constants as lines of a deck.
std::vector<std::string> describe_fit(const Fluid& fluid);

void report_fit(const Fluid& fluid, Results& results);

/// Warns of a large misfit, of constants that the table leaves open, and of a fixed temperature outside it.
void warn_of_doubtful_fit(const Fluid& fluid, Log& log);

/// Collective. Warns if the solved flow relies on rates or temperatures that the table does not cover.
/// `volumes` are of the cells of `outcome.fields`.
void warn_of_extrapolation(const Fluid& fluid, const Outcome& outcome, const std::vector<double>& volumes,
                           const Communicator& comm, Log& log);

}  // namespace sprue::flow
