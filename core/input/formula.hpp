#pragma once

#include <vector>

#include "core/input/expression.hpp"
#include "core/input/scanner.hpp"

namespace sprue {

struct Formula {
  /// Arithmetic on constants is done already, and its results are finite.
  std::vector<Instruction> program;
  /// Whether it has a plus or minus between terms outside all brackets, so that a unit after it would be ambiguous.
  bool is_open_sum = false;
};

/// Reads a formula as far as it goes, and leaves `text` at what follows, such as a unit.
Formula read_formula(Scanner& text);

}  // namespace sprue
