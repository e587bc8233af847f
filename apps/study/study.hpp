#pragma once

#include "apps/study/ledger.hpp"

namespace sprue::study {

/// Collective. Makes all the plan's runs: the sweep or the search, and then the samples about the best design.
void conduct(Ledger& ledger, Log& log);

}  // namespace sprue::study
