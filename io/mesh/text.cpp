#include "io/mesh/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace sprue::io {
namespace {

template <class Number>
std::optional<Number> parse_whole(std::string_view text) {
  if (starts_with(text, "+") && !starts_with(text, "+-")) text.remove_prefix(1);
  Number value{};
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc() || stop != end) return std::nullopt;
  return value;
}

std::string with_plain_exponent(std::string_view fortran) {
  std::string text;
  for (const char c : fortran) {
    if ((c == '+' || c == '-') && !text.empty() && (is_digit(text.back()) || text.back() == '.')) text += 'e';
    text += c == 'D' || c == 'd' ? 'e' : c;
  }
  return text;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view unquoted(std::string_view text) {
  text = trimmed(text);
  const bool is_quoted = text.size() > 1 && text.front() == text.back() && (text[0] == '"' || text[0] == '\'');
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

std::string upper_case(std::string_view text) {
  std::string upper(text);
  for (char& c : upper)
    if (c >= 'a' && c <= 'z') c = static_cast<char>(c - 'a' + 'A');
  return upper;
}

void split_at_commas(std::string_view line, std::vector<std::string_view>& fields) {
  fields.clear();
  std::size_t start = 0;
  bool in_quotes = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '"') in_quotes = !in_quotes;
    if (line[at] != ',' || in_quotes) continue;
    fields.push_back(trimmed(line.substr(start, at - start)));
    start = at + 1;
  }
  fields.push_back(trimmed(line.substr(start)));
}

std::vector<std::string_view> words_in(std::string_view text) {
  constexpr std::string_view separators = " \t\r,";
  std::vector<std::string_view> found;
  for (std::size_t start = text.find_first_not_of(separators); start != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(separators, start);
    found.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return found;
}

std::optional<std::int64_t> to_integer(std::string_view text) { return parse_whole<std::int64_t>(text); }

std::optional<double> to_real(std::string_view text) {
  std::optional<double> value = parse_whole<double>(text);
  if (!value) value = parse_whole<double>(with_plain_exponent(text));
  if (!value || !std::isfinite(*value)) return std::nullopt;
  return value;
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 40;
  std::string shown(text.substr(0, longest));
  std::replace_if(
      shown.begin(), shown.end(), [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
  return "'" + shown + (text.size() > longest ? "...'" : "'");
}

}  // namespace sprue::io
