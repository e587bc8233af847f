#pragma once

// Reading what a study changes. `deck` is without its study, and `deck_key` declares its keys.

#include <vector>

#include "apps/study/plan.hpp"
#include "core/input/entry.hpp"

namespace sprue::study {

Variable read_variable(const Entry& entry, const Section& deck, const Key& deck_key);
Scatter read_scatter(const Entry& entry, const Section& deck, const Key& deck_key);

/// Refuses a key that is set twice, and a name that would stand twice in study.csv.
void refuse_clashes(const Plan& plan);

/// A name, or each of a list of them.
std::vector<Section> names_in(const Section& section);

}  // namespace sprue::study
