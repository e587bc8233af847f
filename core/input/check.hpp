#pragma once

#include "core/input/keys.hpp"
#include "core/input/section.hpp"

namespace sprue {

/// Throws an InputError for the first way in which `section` does not fit `key`. Unknown keys anywhere in it come
/// first, since one slip also makes a key go missing, and the slip is what the user has to mend.
void check(const Section& section, const Key& key);

}  // namespace sprue
