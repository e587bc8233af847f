#pragma once

#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/vec3.hpp"

namespace sprue {

/// One step of a small stack program.
struct Instruction {
  enum class Code : std::uint8_t {
    constant,
    x,
    y,
    z,
    negate,
    sin,
    cos,
    tan,
    exp,
    log,
    sqrt,
    abs,
    tanh,
    add,
    subtract,
    multiply,
    divide,
    power,
    min,
    max
  };

  Code code = Code::constant;
  double value = 0;  ///< of a constant
};

/// The most values that a program may hold at once.
inline constexpr int expression_stack_depth = 24;

/// Runs `count` instructions at `point`, on the host or in a kernel.
SPRUE_PORTABLE double evaluate(const Instruction* program, int count, const Vec3& point) {
  using Code = Instruction::Code;
  double stack[expression_stack_depth] = {};
  int top = -1;
  for (int k = 0; k < count; ++k) {
    const Code code = program[k].code;
    const double right = code >= Code::add ? stack[top--] : 0;
    double& value = code <= Code::z ? stack[++top] : stack[top];
    // clang-format off
    switch (code) {
      case Code::constant: value = program[k].value; break;
      case Code::x: value = point.x; break;
      case Code::y: value = point.y; break;
      case Code::z: value = point.z; break;
      case Code::negate: value = -value; break;
      case Code::sin: value = std::sin(value); break;
      case Code::cos: value = std::cos(value); break;
      case Code::tan: value = std::tan(value); break;
      case Code::exp: value = std::exp(value); break;
      case Code::log: value = std::log(value); break;
      case Code::sqrt: value = std::sqrt(value); break;
      case Code::abs: value = std::fabs(value); break;
      case Code::tanh: value = std::tanh(value); break;
      case Code::add: value += right; break;
      case Code::subtract: value -= right; break;
      case Code::multiply: value *= right; break;
      case Code::divide: value /= right; break;
      case Code::power: value = std::pow(value, right); break;
      case Code::min: value = right < value ? right : value; break;
      case Code::max: value = right > value ? right : value; break;
    }
    // clang-format on
  }
  return stack[0];
}

/// A value in SI that may depend on x, y and z in metres.
class Expression {
 public:
  /// A constant. It converts implicitly, since a number is the commonest formula.
  Expression(double value = 0);  // NOLINT(google-explicit-constructor)
  /// A program that leaves one value, and never holds more than `expression_stack_depth`.
  explicit Expression(std::vector<Instruction> program);
  /// A formula with x, y, z, pi, + - * / ^ and sin cos tan exp log sqrt abs min max tanh.
  static Expression parse(const std::string& text, const Place& place);

  bool is_constant() const;
  double operator()(const Vec3& point) const { return evaluate(program_.data(), count_of(program_), point); }
  const std::vector<Instruction>& program() const { return program_; }

 private:
  std::vector<Instruction> program_;
};

}  // namespace sprue
