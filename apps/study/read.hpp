#pragma once

#include "apps/study/plan.hpp"
#include "core/input/entry.hpp"

namespace sprue::study {

/// The study of a checked deck, whose keys `deck_key` declares. Every bound and value is checked as the key that it
/// is meant for would check it.
Plan read_plan(const Entry& deck, const Key& deck_key);

}  // namespace sprue::study
