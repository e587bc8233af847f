#include "io/mesh/nastran_cards.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "io/mesh/text.hpp"

namespace sprue::io::nastran {
namespace {

// A line has a name, 64 columns of data and a continuation mark.
constexpr std::size_t small_field = 8;
constexpr std::size_t data_columns = 64;

[[noreturn]] void refuse_field(const Card& card, int field, const char* expected) {
  throw InputError({card.place.file, card.place.line, card.name},
                   fmt::format("field {} should be {}, and is {}", field + 2, expected,
                               card.is_blank(field) ? "blank" : excerpt(card.fields[field])),
                   "Keep each value within its 8 columns (16 after a star), or put commas between the values.");
}

std::string_view without_comment(std::string_view line) { return line.substr(0, line.find('$')); }

std::string with_tabs_expanded(std::string_view line) {
  std::string expanded;
  for (const char c : line)
    expanded.append(c == '\t' ? small_field - expanded.size() % small_field : 1, c == '\t' ? ' ' : c);
  return expanded;
}

std::string_view columns(std::string_view line, std::size_t first, std::size_t count) {
  return first < line.size() ? trimmed(line.substr(first, count)) : std::string_view();
}

bool is_continuation(std::string_view head) { return head.empty() || head[0] == '+' || head[0] == '*'; }

// One line of a card.
struct Row {
  std::string_view head;
  std::vector<std::string_view> data;
  std::string_view mark;

  std::size_t width() const { return head.find('*') == std::string_view::npos ? small_field : 2 * small_field; }

  void split_fixed(std::string_view line) {
    head = columns(line, 0, small_field);
    data.clear();
    for (std::size_t at = 0; at < data_columns; at += width()) data.push_back(columns(line, small_field + at, width()));
    mark = columns(line, small_field + data_columns, small_field);
  }

  // A free line may run on past its ten fields, and then has no mark.
  void split_free(std::string_view line) {
    split_at_commas(line, data);
    head = data.front();
    data.erase(data.begin());
    const std::size_t full = data_columns / width();
    mark = {};
    if (data.size() == full + 1 && (is_continuation(data.back()) || !to_real(data.back()))) {
      mark = data.back();
      data.pop_back();
    }
    data.resize(std::max<std::size_t>(1, (data.size() + full - 1) / full) * full);
  }
};

class Scanner {
 public:
  Scanner(Lines& lines, const Listener& listener) : lines_(lines), listener_(listener) {}

  // Returns whether the file ends as it should.
  bool run() {
    while (const std::optional<std::string_view> line = lines_.next()) {
      if (starts_with(*line, "$")) listener_.comment(*line);
      const std::string_view code = without_comment(*line);
      if (trimmed(code).empty()) continue;
      const std::string start = upper_case(trimmed(code).substr(0, small_field));
      if (starts_with(start, "ENDDATA")) {
        finish_card();
        return true;
      }
      if (starts_with(start, "INCLUDE"))
        include(trimmed(*line).substr(std::string_view("INCLUDE").size()));
      else if (starts_with(start, "BEGIN"))
        begin(code);
      else if (!in_bulk_ && code.find('=') != std::string_view::npos && start[0] != '=')
        read_statement(code);
      else
        read_row(code);
    }
    if (has_begin_bulk_)
      throw InputError(lines_.place(), "the file ends without ENDDATA",
                       "It was cut short: copy or export it again. If it is whole, add ENDDATA as its last line.");
    finish_card();
    return false;
  }

 private:
  // A quoted name may run over several lines.
  void include(std::string_view rest) {
    std::string name(trimmed(rest));
    const char quote = name.empty() ? ' ' : name[0];
    if (quote != '\'' && quote != '"') return lines_.include(std::string(trimmed(without_comment(name))));
    const Place place = lines_.place();
    for (std::size_t searched = 1; name.find(quote, searched) == std::string::npos;) {
      searched = name.size();
      const std::optional<std::string_view> line = lines_.next();
      if (!line) throw InputError(place, "the name after INCLUDE has no closing quote", "Add one.");
      name += trimmed(*line);
    }
    lines_.include(name.substr(1, name.find(quote, 1) - 1));
  }

  void begin(std::string_view line) {
    const std::string upper = upper_case(line);
    if (upper.find("BULK") == std::string::npos || upper.find('=') != std::string::npos)
      throw InputError(lines_.place(),
                       excerpt(trimmed(line)) + " starts a part with numbers and a placement of its own",
                       "Export the model as one piece of bulk data, without superelements or modules.");
    in_bulk_ = has_begin_bulk_ = true;
  }

  // A SET goes on after a line that ends in a comma or in the middle of a range.
  void read_statement(std::string_view first) {
    const Place place = lines_.place();
    std::string statement = upper_case(trimmed(first));
    const auto goes_on = [&] {
      const std::string_view last = std::string_view(statement).substr(statement.find_last_of(" ,=") + 1);
      return starts_with(statement, "SET") && (last.empty() || last == "THRU" || last == "EXCEPT");
    };
    while (goes_on()) {
      const std::optional<std::string_view> line = lines_.next();
      if (!line) break;
      if (starts_with(*line, "$")) listener_.comment(*line);
      const std::string code = upper_case(trimmed(without_comment(*line)));
      if (code.empty()) continue;
      if (starts_with(code, "BEGIN") || code.find('=') != std::string::npos)
        throw InputError(place, "this SET ends in a comma, and the next line does not continue it",
                         "Remove the comma, or add what is missing.");
      statement += " " + code;
    }
    listener_.statement(statement, place);
  }

  void read_row(std::string_view line) {
    std::string expanded;
    if (line.substr(0, small_field + data_columns).find(',') != std::string_view::npos) {
      row_.split_free(line);
    } else {
      if (line.find('\t') != std::string_view::npos) line = expanded = with_tabs_expanded(line);
      row_.split_fixed(line);
    }
    if (is_continuation(row_.head))
      check_mark();
    else
      start_card();
    card_.fields.insert(card_.fields.end(), row_.data.begin(), row_.data.end());
    mark_ = row_.mark;
  }

  void start_card() {
    finish_card();
    if (row_.head[0] == '=')
      throw InputError(lines_.place(), "Sprue does not expand cards that are replicated with '='",
                       "Write each card out.");
    const std::size_t name_end = std::min(row_.head.find_first_of(" \t*"), row_.head.size());
    card_.name = upper_case(row_.head.substr(0, name_end));
    card_.place = lines_.place();
    in_bulk_ = in_bulk_ || card_.name == "GRID";
    // With a value in the name's field, all the others are out of step. It is refused if the card is read.
    if (row_.head.find_first_not_of(" \t*", name_end) != std::string_view::npos) card_.fields.emplace_back(row_.head);
  }

  // Nastran lets a marked continuation stand anywhere. Taken for that of the card above, it would give wrong nodes.
  void check_mark() const {
    const auto label = [](std::string_view mark) {
      return upper_case(mark.substr(is_continuation(mark) && !mark.empty() ? 1 : 0));
    };
    if (!in_bulk_ || label(row_.head).empty() || label(mark_).empty() || label(row_.head) == label(mark_)) return;
    throw InputError(
        lines_.place(),
        fmt::format("the continuation {} follows a card that asks for {}", excerpt(row_.head), excerpt(mark_)),
        "Put each continuation directly below its card.");
  }

  void finish_card() {
    if (!card_.name.empty()) listener_.card(card_);
    card_.name.clear();
    card_.fields.clear();
  }

  Lines& lines_;
  const Listener& listener_;
  bool has_begin_bulk_ = false;
  bool in_bulk_ = false;
  Row row_;
  Card card_;
  std::string mark_;
};

}  // namespace

GlobalIndex Card::integer(int field) const {
  const std::optional<GlobalIndex> value = is_blank(field) ? std::nullopt : to_integer(fields[field]);
  if (!value) refuse_field(*this, field, "a whole number");
  return *value;
}

Vec3 Card::point(int first_field) const {
  Vec3 point;
  for (int axis = 0; axis < 3; ++axis) {
    if (is_blank(first_field + axis)) continue;
    const std::optional<double> value = to_real(fields[first_field + axis]);
    if (!value) refuse_field(*this, first_field + axis, "a number");
    point[axis] = *value;
  }
  return point;
}

void scan(Lines& lines, const Listener& listener, Log& log) {
  if (Scanner(lines, listener).run()) return;
  log.warn(lines.place().file + " has no ENDDATA, so Sprue cannot tell whether it is whole.");
}

}  // namespace sprue::io::nastran
