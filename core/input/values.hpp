#pragma once

// What the text of one value means. Each of these refuses a text that it cannot read, at `place`.

#include <string>

#include "core/base/error.hpp"
#include "core/input/dimension.hpp"
#include "core/input/expression.hpp"

namespace sprue {

/// In SI: a number or arithmetic on constants, with a unit of this dimension or with none.
double parse_quantity(const std::string& text, const Dimension& dimension, const Place& place);

/// The same, where the arithmetic may hold x, y and z.
Expression parse_varying_quantity(const std::string& text, const Dimension& dimension, const Place& place);

/// A quantity that is the difference of two, so that "50 degC" is 50 K.
double parse_difference(const std::string& text, const Dimension& dimension, const Place& place);

/// Whether a unit follows the number or the formula.
bool carries_unit(const std::string& text, const Place& place);

/// true or false; or yes, no, on or off.
bool parse_boolean(const std::string& text, const Place& place);

/// A pure number that is whole: "12", "1e3", "2^4".
int parse_integer(const std::string& text, const Place& place);

/// The size in SI of a unit alone, such as "mm".
double parse_unit_size(const std::string& text, const Dimension& dimension, const Place& place);

}  // namespace sprue
