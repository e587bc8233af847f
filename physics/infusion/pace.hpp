#pragma once

#include "physics/infusion/conditions.hpp"

namespace sprue::infusion {

/// How long the next step from `now` may be, s; `forever` if nothing is under way. It is for accuracy alone: a step is
/// stable at any length. `is_fresh` says that the gates have just been switched, so the time so far tells nothing.
/// `is_watched` says that something is read from the instants between the events: a field, a row, or a peak.
double longest_step(const Case& setup, const Mould& mould, const Conditions& conditions, const Snapshot& now,
                    bool is_fresh, bool is_watched);

}  // namespace sprue::infusion
