#pragma once

#include "core/results/results.hpp"
#include "physics/infusion/case.hpp"
#include "physics/infusion/outcome.hpp"

namespace sprue::infusion {

/// An outcome, as keys and in words.
Results report(const Case& setup, Outcome outcome);

}  // namespace sprue::infusion
