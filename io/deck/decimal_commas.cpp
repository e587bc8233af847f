#include "io/deck/decimal_commas.hpp"

#include <algorithm>
#include <utility>

#include "core/input/scanner.hpp"

namespace sprue::io {
namespace {

constexpr std::string_view digits = "0123456789";

// As in [2,5e-10] and [2,5 mm]. Read as two values, they would differ by many orders of magnitude.
bool is_lone_split_number(const std::vector<Section>& items) {
  return items.size() == 2 && items[0].text != "0" && items[1].text.find_first_not_of(digits) != std::string::npos;
}

}  // namespace

Separator separator_before(std::string_view text, std::size_t position) {
  if (position < 2 || position > text.size()) return Separator::other;
  if (text[position - 1] == ',') return Separator::bare_comma;
  return text.substr(position - 2, 2) == ", " ? Separator::comma_and_space : Separator::other;
}

bool are_halves(const Section& whole, std::string_view fraction) {
  std::string_view left = whole.text;
  if (whole.kind != Section::Kind::scalar || left.empty() || fraction.empty()) return false;
  if (left.size() > 1 && (left.front() == '-' || left.front() == '+')) left.remove_prefix(1);
  return left.find_first_not_of(digits) == std::string_view::npos && is_digit(fraction.front()) &&
         fraction.find('.') >= fraction.find(' ');
}

void join_halves(std::vector<Section>& items, const std::vector<Separator>& separators) {
  const bool has_spaced_commas =
      std::find(separators.begin(), separators.end(), Separator::comma_and_space) != separators.end();
  if (!has_spaced_commas && !is_lone_split_number(items)) return;
  std::vector<Section> joined;
  for (std::size_t k = 0; k < items.size(); ++k) {
    if (k > 0 && separators[k] == Separator::bare_comma && are_halves(joined.back(), items[k].text))
      joined.back().text += "," + items[k].text;
    else
      joined.push_back(std::move(items[k]));
  }
  items = std::move(joined);
}

}  // namespace sprue::io
