#include "core/input/scanner.hpp"

#include <algorithm>
#include <initializer_list>
#include <utility>

#include <fmt/format.h>

namespace sprue {
namespace {

struct Spelling {
  std::string_view typeset;
  std::string_view plain;
  bool is_raised = false;
};

// The single bytes at the end are Latin-1, which older editors on Windows still save.
// clang-format off
const std::initializer_list<Spelling> spellings{
    {"\u00B5", "u"}, {"\u03BC", "u"}, {"°", "deg"}, {"º", "deg"}, {"℃", "degC"}, {"℉", "degF"}, {"π", "pi"},
    {"·", "*"}, {"⋅", "*"}, {"×", "*"}, {"−", "-"}, {"**", "^"},
    {"\u00A0", " "}, {"\u2009", " "}, {"\u202F", " "}, {"\t", " "}, {"\n", " "},
    {"⁰", "0", true}, {"¹", "1", true}, {"²", "2", true}, {"³", "3", true}, {"⁴", "4", true}, {"⁵", "5", true},
    {"⁶", "6", true}, {"⁷", "7", true}, {"⁸", "8", true}, {"⁹", "9", true}, {"⁻", "-", true},
    {"\xB5", "u"}, {"\xB0", "deg"}, {"\xB7", "*"}, {"\xB2", "2", true}, {"\xB3", "3", true}};
// clang-format on

bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

// Whatever lies beyond ASCII counts as a letter, so that a message quotes a foreign word whole.
bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || static_cast<unsigned char>(c) >= 0x80U;
}

Spelling first_sign(std::string_view text) {
  for (const Spelling& spelling : spellings)
    if (text.substr(0, spelling.typeset.size()) == spelling.typeset) return spelling;
  std::size_t size = 1;
  if (static_cast<unsigned char>(text.front()) >= 0xC0U)
    while (size < text.size() && is_continuation(text[size])) ++size;
  return {text.substr(0, size), text.substr(0, size)};
}

std::string in_ascii(std::string_view text) {
  std::string plain;
  bool was_raised = false;
  while (!text.empty()) {
    const Spelling sign = first_sign(text);
    if (sign.is_raised && !was_raised) plain += '^';
    plain += sign.plain;
    was_raised = sign.is_raised;
    text.remove_prefix(sign.typeset.size());
  }
  return plain;
}

}  // namespace

std::string in_quotes(std::string_view text) {
  constexpr std::size_t longest = 80;
  std::size_t shown = std::min({longest, text.find('\n'), text.size()});
  while (shown > 0 && shown < text.size() && is_continuation(text[shown])) --shown;
  return fmt::format("'{}{}'", text.substr(0, shown), shown < text.size() ? "..." : "");
}

Scanner::Scanner(std::string written, Place place)
    : written_(std::move(written)), place_(std::move(place)), text_(in_ascii(written_)) {}

void Scanner::skip_spaces() {
  while (peek() == ' ') ++at_;
}

bool Scanner::at_end() {
  skip_spaces();
  return at_ == text_.size();
}

bool Scanner::take(std::string_view sign) {
  skip_spaces();
  if (rest().substr(0, sign.size()) != sign) return false;
  at_ += sign.size();
  return true;
}

std::string Scanner::take_word() {
  skip_spaces();
  const std::size_t start = at_;
  while (is_letter(peek())) ++at_;
  return text_.substr(start, at_ - start);
}

void Scanner::refuse(const std::string& predicate, const std::string& fix) const {
  throw InputError(place_, in_quotes(written_) + " " + predicate, fix);
}

void Scanner::refuse_next(const std::string& wanted, const std::string& fix) {
  if (at_end()) refuse(fmt::format("ends where {} is wanted", wanted), fix);
  if (at_ > 0 && is_digit(text_[at_ - 1]) && peek() == ',' && is_digit(peek(1)))
    refuse("has a comma inside a number",
           "Write a decimal point, as in 0.5, and no comma for thousands. In a list, put a space after every comma.");
  refuse(fmt::format("has {} where {} is wanted", in_quotes(rest()), wanted), fix);
}

}  // namespace sprue
