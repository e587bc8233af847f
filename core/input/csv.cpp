#include "core/input/csv.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string_view>

#include <fmt/format.h>

#include "core/base/files.hpp"
#include "core/input/scanner.hpp"

namespace sprue::csv {
namespace {

constexpr std::size_t nowhere = std::string::npos;

void replace_all(std::string& text, std::string_view old_text, std::string_view new_text) {
  for (std::size_t at = text.find(old_text); at != nowhere; at = text.find(old_text, at + new_text.size()))
    text.replace(at, old_text.size(), new_text);
}

// With an ASCII minus, and a plain space for each sign that can only part thousands.
std::string in_plain_signs(std::string text) {
  replace_all(text, "−", "-");
  for (const std::string_view sign : {"\u00A0", "\u2009", "\u202F", "’", "'", "\xA0"}) replace_all(text, sign, " ");
  text.erase(text.find_last_not_of(' ') + 1);
  return text.erase(0, text.find_first_not_of(' '));
}

// Whether `sign` parts these digits into thousands, as in -1,234,567.
bool parts_thousands(std::string_view whole, char sign) {
  if (!whole.empty() && (whole.front() == '-' || whole.front() == '+')) whole.remove_prefix(1);
  if (whole.size() < 5 || whole.size() % 4 == 0 || whole.front() == '0') return false;
  for (std::size_t k = 0; k < whole.size(); ++k)
    if ((whole.size() - k) % 4 == 0 ? whole[k] != sign : !is_digit(whole[k])) return false;
  return true;
}

std::optional<double> number_with(char mark, std::string text) {
  const char other_mark = mark == '.' ? ',' : '.';
  for (const char sign : {other_mark, ' '})
    if (parts_thousands(std::string_view(text).substr(0, text.find(mark)), sign)) replace_all(text, {&sign, 1}, "");
  return text.find(other_mark) == nowhere ? number_in(text) : std::nullopt;
}

// A number as it reads with either decimal mark.
struct Readings {
  std::optional<double> with_point;
  std::optional<double> with_comma;
};

Readings readings_of(const Numeral& numeral) {
  const std::string text = in_plain_signs(numeral.text);
  const Readings readings{number_with('.', text), number_with(',', text)};
  if (!readings.with_point && !readings.with_comma)
    throw InputError(numeral.place,
                     text.empty() ? "the value is missing" : in_quotes(numeral.text) + " is not a number",
                     "Give a bare number, or delete the row.");
  return readings;
}

}  // namespace

std::vector<std::string> lines_of(const std::string& bytes) {
  const std::string text = to_utf8(bytes);
  std::vector<std::string> lines;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find_first_of("\r\n", start), text.size());
    lines.push_back(text.substr(start, end - start));
    start = end + (text.compare(end, 2, "\r\n") == 0 ? 2 : 1);
  }
  return lines;
}

Fields split(const std::string& line, char separator) {
  Fields fields(1);
  bool is_quoted = false;
  for (const char c : line) {
    if (c == '"')
      is_quoted = !is_quoted;
    else if (c != separator || is_quoted)
      fields.back() += c;
    else if (!fields.back().empty() || separator != ' ')
      fields.emplace_back();
  }
  for (std::string& field : fields) {
    field.erase(field.find_last_not_of(" \t") + 1);
    field.erase(0, field.find_first_not_of(" \t"));
  }
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
  return fields;
}

std::optional<double> number_in(std::string field) {
  std::replace(field.begin(), field.end(), ',', '.');
  const char* end = field.data() + field.size();
  double value = 0;
  const std::from_chars_result read = std::from_chars(field.data() + (field[0] == '+' ? 1 : 0), end, value);
  return read.ec == std::errc() && read.ptr == end && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::vector<double> read_numbers(const std::vector<Numeral>& numerals, char separator) {
  std::vector<Readings> all(numerals.size());
  std::transform(numerals.begin(), numerals.end(), all.begin(), readings_of);
  const auto telling =
      std::find_if(all.begin(), all.end(), [](const Readings& both) { return !both.with_point || !both.with_comma; });
  const bool is_told = telling != all.end();
  const bool has_commas = is_told && !telling->with_point;

  std::vector<double> numbers;
  for (std::size_t k = 0; k < all.size(); ++k) {
    const auto& [text, place] = numerals[k];
    const std::optional<double> number = has_commas ? all[k].with_comma : all[k].with_point;
    if (!number) {
      const Numeral& model = numerals[telling - all.begin()];
      throw InputError(place,
                       fmt::format("{} has another decimal mark than {} on line {}", in_quotes(text),
                                   in_quotes(model.text), model.place.line),
                       "Use points throughout, or commas.");
    }
    // Whoever parts fields by commas writes decimal points.
    const bool is_plain = separator == ',' && text.find(',') == nowhere;
    if (!is_told && !is_plain && all[k].with_point != all[k].with_comma)
      throw InputError(place, fmt::format("the mark in {} may part decimals or thousands", in_quotes(text)),
                       "Save the table without a mark for thousands, and with other than three decimals.");
    numbers.push_back(*number);
  }
  return numbers;
}

}  // namespace sprue::csv
