#include "core/input/values.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "core/base/words.hpp"
#include "core/input/formula.hpp"
#include "core/input/scanner.hpp"
#include "core/input/units.hpp"

namespace sprue {
namespace {

using Code = Instruction::Code;

bool variable_follows(Scanner text) {
  const std::string word = text.take_word();
  return word == "x" || word == "y" || word == "z" || word == "pi";
}

enum class Scale { absolute, difference };

Expression read_varying_quantity(Scanner& text, const Dimension& dimension, Scale scale = Scale::absolute) {
  Formula formula = read_formula(text);
  std::vector<Instruction>& program = formula.program;
  if (text.at_end()) return Expression(std::move(program));

  if (variable_follows(text)) text.refuse_next("an operator", "Write a product with a star, as in 2*pi.");
  Unit unit = read_unit(text, dimension);
  if (scale == Scale::difference) unit.zero = 0;
  if (formula.is_open_sum)
    text.refuse("leaves open which terms the unit belongs to", "Put the sum in brackets, as in (3 + 1) mm.");
  if (program.size() == 1 && program.front().code == Code::constant) {
    const double value = unit.to_si(program.front().value);
    if (!std::isfinite(value)) text.refuse("is too large to compute with", "Give a size below 1e300 in SI units.");
    return value;
  }
  program.insert(program.end(), {{Code::constant, unit.size()}, {Code::multiply}});
  if (unit.zero != 0) program.insert(program.end(), {{Code::constant, unit.zero}, {Code::add}});
  return Expression(std::move(program));
}

double read_quantity(Scanner& text, const Dimension& dimension, Scale scale = Scale::absolute) {
  const Expression value = read_varying_quantity(text, dimension, scale);
  if (!value.is_constant()) text.refuse("depends on x, y or z, where a constant is wanted", "Give one fixed value.");
  return value({});
}

}  // namespace

double parse_quantity(const std::string& text, const Dimension& dimension, const Place& place) {
  Scanner scanner(text, place);
  return read_quantity(scanner, dimension);
}

Expression parse_varying_quantity(const std::string& text, const Dimension& dimension, const Place& place) {
  Scanner scanner(text, place);
  return read_varying_quantity(scanner, dimension);
}

double parse_difference(const std::string& text, const Dimension& dimension, const Place& place) {
  Scanner scanner(text, place);
  return read_quantity(scanner, dimension, Scale::difference);
}

bool carries_unit(const std::string& text, const Place& place) {
  Scanner scanner(text, place);
  read_formula(scanner);
  return !scanner.at_end();
}

bool parse_boolean(const std::string& text, const Place& place) {
  std::string word = text;
  std::transform(word.begin(), word.end(), word.begin(), [](unsigned char c) { return std::tolower(c); });
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  throw InputError(place, in_quotes(text) + " is neither true nor false", "Write true or false.");
}

int parse_integer(const std::string& text, const Place& place) {
  constexpr int largest = std::numeric_limits<int>::max();
  Scanner scanner(text, place);
  const double value = read_quantity(scanner, dim::number);
  if (value != std::round(value)) scanner.refuse("is not a whole number", "Round it up or down.");
  if (std::abs(value) > largest) scanner.refuse("is beyond the limit of " + words::count(largest), "Give less.");
  return static_cast<int>(value);
}

double parse_unit_size(const std::string& text, const Dimension& dimension, const Place& place) {
  Scanner scanner(text, place);
  return read_unit(scanner, dimension).size();
}

}  // namespace sprue
