#pragma once

#include "apps/study/ledger.hpp"

namespace sprue::study {

/// Adds what the study found to the results of its best design: `study.*`, the first lines of the story, and the first
/// plots. A study that has no answer has not converged.
void add_findings(const Ledger& ledger, Results& results, Log& log);

}  // namespace sprue::study
