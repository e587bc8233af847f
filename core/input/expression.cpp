#include "core/input/expression.hpp"

#include <algorithm>
#include <utility>

#include "core/input/formula.hpp"
#include "core/input/scanner.hpp"

namespace sprue {

using Code = Instruction::Code;

Expression::Expression(double value) : program_{{Code::constant, value}} {}

Expression::Expression(std::vector<Instruction> program) : program_(std::move(program)) {}

Expression Expression::parse(const std::string& text, const Place& place) {
  Scanner scanner(text, place);
  Formula formula = read_formula(scanner);
  if (!scanner.at_end())
    scanner.refuse_next("an operator", "Join the parts with + - * / or ^, as in 2*x, and match the brackets.");
  return Expression(std::move(formula.program));
}

bool Expression::is_constant() const {
  return std::none_of(program_.begin(), program_.end(), [](const Instruction& step) {
    return step.code == Code::x || step.code == Code::y || step.code == Code::z;
  });
}

}  // namespace sprue
