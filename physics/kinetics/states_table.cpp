#include "physics/kinetics/states_table.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <regex>
#include <set>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "core/base/files.hpp"
#include "core/base/words.hpp"
#include "core/input/scanner.hpp"

namespace sprue::kinetics {
namespace {

constexpr std::size_t piece_bytes = 1 << 20;
constexpr std::size_t longest_name = 200;
constexpr const char* header_form = "Name the columns above the rows: T, P, and then species, as in T,P,H2,O2,N2.";

// Another program's rounding leaves such mole fractions below zero.
constexpr double least_fraction = -1e-8;

std::optional<int> condition_named(const std::string& name) {
  static const std::regex temperature(R"((t|temperature) ?([\[(]k[\])])?)", std::regex::icase);
  static const std::regex pressure(R"((p|pressure) ?([\[(]pa[\])])?)", std::regex::icase);
  if (std::regex_match(name, temperature)) return state::temperature;
  return std::regex_match(name, pressure) ? std::optional<int>(state::pressure) : std::nullopt;
}

char separator_in(const std::string& header) {
  for (const char separator : {'\t', ';', ','})
    if (header.find(separator) != std::string::npos) return separator;
  return ' ';
}

bool is_header(const std::string& line) {
  std::set<int> conditions;
  for (const std::string& name : csv::split(line, separator_in(line)))
    if (const std::optional<int> column = name.size() <= longest_name ? condition_named(name) : std::nullopt)
      conditions.insert(*column);
  return conditions.size() == 2;
}

// "3,760" may be thousands, but "0,125" and "3,76" cannot be.
bool tells_its_mark(const std::string& field) {
  static const std::regex form(R"([-+]?(0[.,]\d+|\d+[.,](\d{1,2}|\d{4,}|\d+[eE][-+]?\d+)))");
  return field.size() < 40 && std::regex_match(field, form);
}

}  // namespace

StatesTable::StatesTable(const Case& setup)
    : setup_(setup), file_(setup.states_file, std::ios::binary), text_(piece_bytes, ' '), place_{setup.states_file} {
  file_.read(text_.data(), piece_bytes);
  text_.resize(file_.gcount());
  // A file that cannot be read gets its message there. One in UTF-16 is a spreadsheet's, and so fits into the memory.
  if (text_.empty() || text_.find('\0') != std::string::npos) {
    text_ = read_file(setup.states_file, setup.states_place);
    file_.close();
  }
  text_ = to_utf8(std::move(text_));
  read_header();
  if (separator_ == ',') return;
  for (const std::string& line : csv::lines_of(text_.substr(0, text_.find_last_of("\r\n", piece_bytes)))) {
    const csv::Fields fields = csv::split(line, separator_);
    const auto found = std::find_if(fields.begin(), fields.end(), tells_its_mark);
    if (found == fields.end()) continue;
    telling_ = {*found, {setup.states_file, 1 + std::count(text_.data(), text_.data() + text_.find(line), '\n')}};
    break;
  }
}

bool StatesTable::next_line() {
  const auto end_of_line = [&] {
    const auto is_end = [](char c) { return c == '\n' || c == '\r'; };
    return static_cast<std::size_t>(std::find_if(text_.data() + at_, text_.data() + text_.size(), is_end) -
                                    text_.data());
  };
  std::size_t end = end_of_line();
  // One more byte tells CR from CR LF.
  while (end + 1 >= text_.size() && file_.is_open() && file_.good()) {
    text_.erase(0, std::exchange(at_, 0));
    const std::size_t kept = text_.size();
    if (kept > piece_bytes)
      throw InputError({place_.file, place_.line + 1}, "the line is longer than 1 MB", "Give one state a line.");
    text_.resize(kept + piece_bytes);
    file_.read(text_.data() + kept, piece_bytes);
    if (file_.bad()) throw MachineError(fmt::format("'{}' cannot be read to its end", place_.file), "Check its disk.");
    text_.resize(kept + file_.gcount());
    end = end_of_line();
  }
  if (at_ >= text_.size()) return false;
  line_.assign(text_, at_, end - at_);
  at_ = std::min(text_.size(), end + (text_.compare(end, 2, "\r\n") == 0 ? 2 : 1));
  ++place_.line;
  return true;
}

bool StatesTable::next() {
  while (next_line())
    if (const std::size_t first = line_.find_first_not_of(" \t,;\"\x1A");
        first != std::string::npos && line_[first] != '#')
      return true;
  return false;
}

// Titles may stand above it. If no line names T and P, the first is taken, and its faults are told.
void StatesTable::find_header() {
  constexpr int most_titles = 50;
  if (!next() || (line_.rfind("sep=", 0) == 0 && !next()))
    throw InputError({place_.file}, "the file is empty", header_form);
  const std::pair first{line_, place_};
  for (int titles = 0; !is_header(line_); ++titles)
    if (titles == most_titles || !next()) {
      std::tie(line_, place_) = first;
      return;
    }
}

void StatesTable::read_header() {
  find_header();
  separator_ = separator_in(line_);
  names_ = csv::split(line_, separator_);
  const auto has = [&](int column) { return std::find(columns_.begin(), columns_.end(), column) != columns_.end(); };
  for (const std::string& name : names_) {
    if (name.empty() || name.size() > longest_name || csv::number_in(name))
      throw InputError(place_, fmt::format("column {} has no name", columns_.size() + 1), header_form);
    // A second P is phosphorus.
    std::optional<int> column = condition_named(name);
    if (!column || (has(*column) && setup_.mechanism.find(name)))
      column = state::mole_fractions + setup_.mechanism.species_named(name, place_);
    if (has(*column))
      throw InputError(place_, fmt::format("there are two columns for {}", in_quotes(name)), "Keep one.");
    columns_.push_back(*column);
  }
  if (!has(state::temperature) || !has(state::pressure) || columns_.size() < 3)
    throw InputError(place_,
                     fmt::format("there is no column for {}", !has(state::temperature) ? "T"
                                                              : !has(state::pressure)  ? "P"
                                                                                       : "a species"),
                     header_form);
}

// As programs write them, which is how millions come.
bool StatesTable::read_plain_numbers() {
  numbers_.resize(columns_.size());
  const char* at = line_.data();
  const char* end = at + line_.size();
  for (double& number : numbers_) {
    while (at < end && *at == ' ') ++at;
    const std::from_chars_result read = std::from_chars(at, end, number);
    const bool is_last = &number == &numbers_.back();
    if (read.ec != std::errc() || !std::isfinite(number) || (is_last ? read.ptr != end : *read.ptr != ','))
      return false;
    at = read.ptr + 1;
  }
  return true;
}

void StatesTable::read_any_numbers() {
  const csv::Fields fields = csv::split(line_, separator_);
  if (fields.size() != columns_.size())
    throw InputError(place_,
                     fmt::format("the row has {} for {}", words::count(count_of(fields), "value"),
                                 words::count(count_of(columns_), "column")),
                     "Give one for each, with 0 for a species that is absent.");
  std::vector<csv::Numeral> numerals;
  if (telling_) numerals.push_back(*telling_);
  for (std::size_t k = 0; k < fields.size(); ++k)
    numerals.push_back({fields[k], {place_.file, place_.line, names_[k]}});
  numbers_ = csv::read_numbers(numerals, separator_);
  if (telling_) numbers_.erase(numbers_.begin());
}

void StatesTable::read(double* state) {
  if (separator_ != ',' || !read_plain_numbers()) read_any_numbers();
  std::fill_n(state, setup_.state_width(), 0);
  for (std::size_t k = 0; k < columns_.size(); ++k) {
    const bool is_fraction = columns_[k] >= state::mole_fractions;
    if (is_fraction ? numbers_[k] < least_fraction : numbers_[k] <= 0)
      throw InputError({place_.file, place_.line, names_[k]},
                       fmt::format("{:g} is {}", numbers_[k], is_fraction ? "negative" : "not above zero"),
                       is_fraction ? "Give 0 or more." : "Give T in kelvin, and P as an absolute pressure in pascals.");
    state[columns_[k]] = std::max(0.0, numbers_[k]);
  }
  normalize(state, setup_.species(), place_);
}

}  // namespace sprue::kinetics
