#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/base/error.hpp"

namespace sprue {

/// Text in quotes for a message, cut short if it is long.
std::string in_quotes(std::string_view text);

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// A cursor in one value, which formulas and units read in turn. It sees typeset signs as their ASCII spelling:
/// "3×10⁻⁴ µm²" as "3*10^-4 um^2", and "°C" as "degC".
class Scanner {
 public:
  Scanner(std::string written, Place place);

  /// The character so far ahead, or zero beyond the end.
  char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
  std::string_view rest() const { return std::string_view(text_).substr(at_); }
  std::size_t position() const { return at_; }
  void move_to(std::size_t position) { at_ = position; }

  // These pass over spaces first.
  bool at_end();
  /// Takes `sign` if it comes next.
  bool take(std::string_view sign);
  /// Takes the letters that come next, if any.
  std::string take_word();
  void skip_spaces();

  /// Throws an InputError whose cause is the value as written, in quotes, followed by `predicate`.
  [[noreturn]] void refuse(const std::string& predicate, const std::string& fix) const;
  /// Refuses whatever comes next, where `wanted` should have.
  [[noreturn]] void refuse_next(const std::string& wanted, const std::string& fix);

 private:
  std::string written_;
  Place place_;
  std::string text_;
  std::size_t at_ = 0;
};

}  // namespace sprue
