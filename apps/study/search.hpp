#pragma once

#include "apps/study/ledger.hpp"

namespace sprue::study {

/// Collective. Seeks the best values of the searched variables, for one combination of the swept ones, in at most
/// `budget` runs. Returns whether its first descent ended by itself, and not for want of runs.
bool search(Ledger& ledger, int combination, int budget);

}  // namespace sprue::study
