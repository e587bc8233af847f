#pragma once

// Rules on which keys of a table go together. `subject` is what the table describes, such as "a wall".

#include <string>
#include <vector>

#include "core/input/entry.hpp"

namespace sprue {

/// Refuses any key that is not among `fitting`. `selector` is the key that says what the table is, and always fits.
void allow_only(const Entry& table, const std::string& selector, const std::vector<std::string>& fitting,
                const std::string& subject);

/// Refuses a table that lacks one of `needed`.
void require_all(const Entry& table, const std::vector<std::string>& needed, const std::string& subject);

/// The one of `rivals` that the table has, or an empty string. It refuses two.
std::string at_most_one_of(const Entry& table, const std::vector<std::string>& rivals);

}  // namespace sprue
