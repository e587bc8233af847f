#pragma once

#include <optional>
#include <string>

#include "core/input/keys.hpp"
#include "core/input/section.hpp"

namespace sprue {

/// Throws an InputError for the first way in which `section` does not fit `key`. Unknown keys anywhere in it come
/// first, since one slip also makes a key go missing, and the slip is what the user has to mend.
void check(const Section& section, const Key& key);
/// The same, for unknown keys alone.
void check_names(const Section& section, const Key& key);

/// A part of a deck, and the key that declares it.
struct Declared {
  const Section* section;
  const Key* key;
};

/// The part of `section` that has this dotted key, if it is both given and declared.
std::optional<Declared> find_declared(const Section& section, const Key& key, const std::string& dotted);

}  // namespace sprue
