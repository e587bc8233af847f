#include "core/input/formula.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <optional>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "core/base/words.hpp"

namespace sprue {
namespace {

using Code = Instruction::Code;

constexpr int deepest_nesting = 64;

constexpr const char* formula_fix =
    "Write a number with its unit, such as 2.5 mm. Arithmetic may use pi, + - * / ^, brackets and "
    "sin cos tan exp log sqrt abs min max tanh.";

struct Name {
  std::string_view word;
  Code code;
};

// clang-format off
constexpr std::array<Name, 14> names{{
    {"pi", Code::constant}, {"x", Code::x}, {"y", Code::y}, {"z", Code::z},
    {"sin", Code::sin}, {"cos", Code::cos}, {"tan", Code::tan}, {"exp", Code::exp}, {"log", Code::log},
    {"sqrt", Code::sqrt}, {"abs", Code::abs}, {"tanh", Code::tanh}, {"min", Code::min}, {"max", Code::max}}};
// clang-format on

std::optional<Code> code_of(const std::string& word) {
  for (const Name& name : names)
    if (name.word == word) return name.code;
  return std::nullopt;
}

int operand_count(Code code) {
  if (code <= Code::z) return 0;
  return code < Code::add ? 1 : 2;
}

bool spells_no_number(std::string word) {
  for (char& c : word) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return word == "nan" || word == "inf" || word == "infinity";
}

// Recursive descent, which writes the program in postfix order:
//
//     sum     = product {("+" | "-") product}
//     product = factor {("*" | "/") factor}
//     factor  = ("+" | "-") factor | operand ["^" factor]
//     operand = number | "(" sum ")" | name | name "(" sum {"," sum} ")"
class FormulaReader {
 public:
  explicit FormulaReader(Scanner& text) : text_(text) {}

  Formula read() {
    const int terms = sum();
    return {std::move(program_), terms > 1};
  }

 private:
  // Returns the number of terms.
  int sum() {
    product();
    for (int terms = 1;; ++terms) {
      const bool adds = text_.take("+");
      if (!adds && !text_.take("-")) return terms;
      product();
      emit({adds ? Code::add : Code::subtract});
    }
  }

  void product() {
    factor();
    while (!unit_follows()) {
      const bool multiplies = text_.take("*");
      if (!multiplies && !text_.take("/")) return;
      factor();
      emit({multiplies ? Code::multiply : Code::divide});
    }
  }

  void factor() {
    if (++nesting_ > deepest_nesting) refuse_as_too_deep(deepest_nesting);
    if (text_.take("-")) {
      factor();
      emit({Code::negate});
    } else if (text_.take("+")) {
      factor();
    } else {
      operand();
      if (text_.take("^")) {
        factor();
        emit({Code::power});
      }
    }
    --nesting_;
  }

  void operand() {
    if (text_.take("(")) {
      sum();
      expect(")");
    } else if (is_digit(text_.peek()) || (text_.peek() == '.' && is_digit(text_.peek(1)))) {
      number();
    } else {
      name();
    }
  }

  void number() {
    const std::string_view digits = text_.rest();
    double value = 0;
    const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (failure != std::errc())
      text_.refuse("is too large or too small to compute with", "Give 0, or a size between 1e-300 and 1e300.");
    text_.move_to(text_.position() + (end - digits.data()));
    emit({Code::constant, value});
  }

  void name() {
    const std::size_t start = text_.position();
    const bool dotted = text_.take(".");  // as in YAML's .nan and .inf
    const std::string word = text_.take_word();
    if (spells_no_number(word)) refuse_as_not_finite();
    if (dotted || word.empty()) {
      text_.move_to(start);
      text_.refuse_next("a number", formula_fix);
    }
    const std::optional<Code> code = code_of(word);
    if (!code) refuse_name(word);
    if (operand_count(*code) > 0)
      call(word, *code);
    else
      emit({*code, *code == Code::constant ? pi : 0});
  }

  void call(const std::string& function, Code code) {
    expect("(");
    sum();
    if (operand_count(code) == 1) {
      emit({code});
    } else {
      if (!text_.take(",")) text_.refuse_next("a comma", fmt::format("Give {} two values or more.", function));
      do {
        sum();
        emit({code});
      } while (text_.take(","));
    }
    expect(")");
  }

  // Whether a slash comes next that starts a unit, as in "2/min" and "2/(m s)", and is no division.
  bool unit_follows() {
    if (nesting_ > 0) return false;
    const std::size_t start = text_.position();
    bool follows = false;
    if (text_.take("/")) {
      text_.take("(");
      const std::string word = text_.take_word();
      const std::optional<Code> code = code_of(word);
      follows = !word.empty() && !text_.take("(") && (!code || *code == Code::min);
    }
    text_.move_to(start);
    return follows;
  }

  void expect(std::string_view sign) {
    if (!text_.take(sign)) text_.refuse_next(in_quotes(sign), formula_fix);
  }

  // Appends a step, or does it at once if its operands are constants.
  void emit(Instruction step) {
    const int operands = operand_count(step.code);
    held_ += 1 - operands;
    if (held_ > expression_stack_depth) refuse_as_too_deep(expression_stack_depth);
    const auto is_constant = [](const Instruction& earlier) { return earlier.code == Code::constant; };
    const bool folds = operands > 0 && std::all_of(program_.end() - operands, program_.end(), is_constant);
    program_.push_back(step);
    if (!folds) return;
    const std::size_t first = program_.size() - 1 - operands;
    const double value = evaluate(&program_[first], operands + 1, {});
    if (!std::isfinite(value)) refuse_as_not_finite();
    program_.resize(first + 1);
    program_.back().value = value;
  }

  [[noreturn]] void refuse_name(const std::string& word) const {
    std::vector<std::string> known;
    for (const Name& name : names)
      if (name.word.size() > 1) known.emplace_back(name.word);
    const std::optional<std::string> meant = words::nearest(word, known);
    text_.refuse(fmt::format("is not a number or a formula, since {} is not known", in_quotes(word)),
                 meant ? fmt::format("Did you mean '{}'?", *meant) : formula_fix);
  }

  [[noreturn]] void refuse_as_not_finite() const {
    text_.refuse("is not a finite number", "Give a finite value. For no limit, leave an optional key out.");
  }

  [[noreturn]] void refuse_as_too_deep(int limit) const {
    text_.refuse(fmt::format("is nested deeper than the limit of {} levels", limit), "Write it with fewer brackets.");
  }

  Scanner& text_;
  std::vector<Instruction> program_;
  int nesting_ = 0;
  int held_ = 0;  // values on the stack when the program has run this far
};

}  // namespace

Formula read_formula(Scanner& text) { return FormulaReader(text).read(); }

}  // namespace sprue
