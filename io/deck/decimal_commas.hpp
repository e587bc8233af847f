#pragma once

// Inside brackets and braces YAML ends a value at a comma, so "0,5" arrives as "0" and "5". These put such halves
// together again, so that the number is refused for its comma, and is never read as two.

#include <string_view>
#include <vector>

#include "core/input/section.hpp"

namespace sprue::io {

/// What stands before a value in the text.
enum class Separator { bare_comma, comma_and_space, other };

Separator separator_before(std::string_view text, std::size_t position);

/// Whether `whole` and `fraction`, with a comma between them, would read as one number.
bool are_halves(const Section& whole, std::string_view fraction);

/// Joins the halves among `items`, unless its commas all look like those of a list: [1,0,0] stays as it is.
/// `separators` has one entry for each item.
void join_halves(std::vector<Section>& items, const std::vector<Separator>& separators);

}  // namespace sprue::io
