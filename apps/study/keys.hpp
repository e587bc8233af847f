#pragma once

#include "core/input/keys.hpp"

namespace sprue::study {

/// A deck's `study`.
Key study_key();

}  // namespace sprue::study
