#include "core/input/check.hpp"

#include <algorithm>
#include <cctype>
#include <optional>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/input/scanner.hpp"
#include "core/input/units.hpp"
#include "core/input/values.hpp"

namespace sprue {
namespace {

using Kind = Key::Kind;

std::vector<std::string> names_of(const Key& table) {
  std::vector<std::string> names;
  names.reserve(table.children.size());
  for (const Key& child : table.children) names.push_back(child.name);
  return names;
}

// The dotted keys, below `key` at `place`, of the tables that declare `name`.
void find_homes(const std::string& name, const Key& key, const Place& place, std::vector<std::string>& homes) {
  if (key.find(name) != nullptr) homes.push_back(place.key.empty() ? "the top of the deck" : place.key);
  const char* any_entry = key.takes_names() ? "NAME" : key.kind == Kind::tables ? "INDEX" : nullptr;
  for (const Key& child : key.children)
    find_homes(name, child, place_within(place, any_entry != nullptr ? any_entry : child.name), homes);
}

std::string fix_for_unknown(const std::string& name, const Key& table, const std::vector<std::string>& homes) {
  const std::string stem = name.substr(0, name.find_first_of(":= "));
  if (table.find(stem) != nullptr) return fmt::format("Write '{}: VALUE', with a colon and then a space.", stem);
  if (const std::optional<std::string> meant = words::nearest(name, names_of(table)))
    return fmt::format("Did you mean '{}'?", *meant);
  std::string known = table.children.empty() ? "No keys belong here."
                                             : fmt::format("The keys here are {}.", words::list(names_of(table)));
  if (homes.empty()) return known;
  return fmt::format("It belongs in {}: check the indentation. {}", words::list(homes, "or"), known);
}

bool is_lone_table(const Section& section, const Key& key) {
  return key.kind == Kind::tables && key.fewest <= 1 && section.kind == Section::Kind::table;
}

void check_names(const Section& section, const Key& key, const Key& root, const Place& root_place) {
  if (key.kind == Kind::tables && section.kind == Section::Kind::list)
    for (const Section& item : section.children) check_names(item, key.children.front(), root, root_place);
  if (is_lone_table(section, key)) return check_names(section, key.children.front(), root, root_place);
  if (section.kind != Section::Kind::table || (!key.takes_table() && !key.takes_names())) return;
  for (const Section& child : section.children) {
    const Key* declared = key.takes_names() ? &key.children.front() : key.find(child.name);
    if (declared == nullptr) {
      std::vector<std::string> homes;
      find_homes(child.name, root, root_place, homes);
      throw InputError(child.place, in_quotes(child.name) + " is not a known key",
                       fix_for_unknown(child.name, key, homes));
    }
    check_names(child, *declared, root, root_place);
  }
}

std::string list_length(const Key& key) {
  if (key.fewest == key.most) return std::to_string(key.most);
  return fmt::format("{} {} {}", key.fewest, key.most == key.fewest + 1 ? "or" : "to", key.most);
}

std::string what_is_wanted(const Key& key) {
  switch (key.kind) {
    case Kind::quantity:
      if (key.may_be_named) return "a number, or a table with one for each " + key.children.front().name;
      if (!key.choices.empty()) return "a number, " + words::list(key.choices, "or");
      return key.takes_table() ? "a number, or a table with keys from " + words::list(names_of(key)) : "a number";
    case Kind::difference:
      return "a number";
    case Kind::quantities:
      return fmt::format("a list of {} numbers in square brackets", list_length(key)) +
             (key.takes_table() ? ", or a table with keys from " + words::list(names_of(key)) : "");
    case Kind::expression:
      return "a number or a formula";
    case Kind::expressions:
      return fmt::format("a list of {} numbers or formulas in square brackets", list_length(key));
    case Kind::rows:
      return fmt::format("a list of {} rows in square brackets, each [{}]", list_length(key),
                         fmt::join(names_of(key), ", "));
    case Kind::boolean:
      return "true or false";
    case Kind::integer:
      return "a whole number";
    case Kind::integers:
      return fmt::format("a list of {} whole numbers in square brackets", list_length(key));
    case Kind::text:
      return "a name";
    case Kind::choice:
      return words::list(key.choices, "or");
    case Kind::unit:
      return "a unit";
    case Kind::table:
      return key.children.empty() ? "an empty table" : "a table with keys from " + words::list(names_of(key));
    case Kind::tables:
      return fmt::format("a list with a table for each {}, with keys from {}", key.children.front().name,
                         words::list(names_of(key.children.front())));
    case Kind::named:
      return fmt::format("a table with a name for each {}", key.children.front().name);
    case Kind::verbatim:
      return "a value";
  }
  return {};
}

std::string what_is_given(const Section& section) {
  if (section.kind == Section::Kind::table) return "a table";
  if (section.kind == Section::Kind::list) return "a list of " + words::count(count_of(section.children), "value");
  return section.kind == Section::Kind::scalar ? in_quotes(section.text) : "no value";
}

std::string fix_from_meaning(const Key& key) {
  return fmt::format("Give {}.{}{}", what_is_wanted(key), key.meaning.empty() ? "" : " ", key.meaning);
}

[[noreturn]] void refuse_kind(const Section& section, const Key& key, const std::string& wanted) {
  throw InputError(section.place, fmt::format("{} is given, where {} is wanted", what_is_given(section), wanted),
                   fix_from_meaning(key));
}

void check_bounds(double value, const Section& scalar, const Key& key) {
  const bool is_low =
      key.lower_bound && (key.lower_bound_allowed ? value < *key.lower_bound : value <= *key.lower_bound);
  const bool is_high = key.upper_bound && value > *key.upper_bound;
  if (!is_low && !is_high) return;

  const std::string unit = si_unit(key.dimension);
  const auto shown = [&](double bound) {
    const bool needs_unit = !unit.empty() && (bound != 0 || key.dimension == dim::temperature);
    return words::number(bound) + (needs_unit ? " " + unit : "");
  };
  std::vector<std::string> limits;
  if (key.lower_bound) limits.push_back((key.lower_bound_allowed ? "at least " : "above ") + shown(*key.lower_bound));
  if (key.upper_bound) limits.push_back("at most " + shown(*key.upper_bound));
  const std::string general_fix = unit.empty()
                                      ? "Give a value in that range."
                                      : fmt::format("Give a value in that range. A bare number is in {}.", unit);
  throw InputError(scalar.place, fmt::format("{} is not {}", scalar.text, words::list(limits)),
                   key.advice.empty() ? general_fix : key.advice);
}

void check_choice(const Section& scalar, const Key& key) {
  if (std::find(key.choices.begin(), key.choices.end(), scalar.text) != key.choices.end()) return;
  const std::optional<std::string> meant = words::nearest(scalar.text, key.choices);
  throw InputError(scalar.place, fmt::format("{} is not {}", in_quotes(scalar.text), words::list(key.choices, "or")),
                   meant ? fmt::format("Did you mean '{}'?", *meant) : fix_from_meaning(key));
}

bool is_all_letters(const std::string& text) {
  return std::all_of(text.begin(), text.end(), [](unsigned char c) { return std::isalpha(c) != 0; });
}

// One value, or one item of a list.
void check_scalar(const Section& scalar, const Key& key) {
  const bool is_word = key.kind == Kind::text || key.kind == Kind::choice;  // for which "null" is a word too
  if (scalar.text.empty() || (scalar.kind != Section::Kind::scalar && !is_word))
    refuse_kind(scalar, key, "a single value");

  if (key.kind == Kind::choice || (!key.choices.empty() && is_all_letters(scalar.text))) {
    check_choice(scalar, key);
  } else if (key.kind == Kind::quantity || key.kind == Kind::quantities) {
    check_bounds(parse_quantity(scalar.text, key.dimension, scalar.place), scalar, key);
  } else if (key.kind == Kind::difference) {
    check_bounds(parse_difference(scalar.text, key.dimension, scalar.place), scalar, key);
  } else if (key.kind == Kind::boolean) {
    parse_boolean(scalar.text, scalar.place);
  } else if (key.kind == Kind::integer || key.kind == Kind::integers) {
    check_bounds(parse_integer(scalar.text, scalar.place), scalar, key);
  } else if (key.kind == Kind::expression || key.kind == Kind::expressions) {
    const Expression value = parse_varying_quantity(scalar.text, key.dimension, scalar.place);
    if (value.is_constant()) check_bounds(value({}), scalar, key);
  } else if (key.kind == Kind::unit) {
    check_bounds(parse_unit_size(scalar.text, key.dimension, scalar.place), scalar, key);
  }
}

void check_list(const Section& list, const Key& key) {
  const bool lacks_brackets = list.text.find(", ") < list.text.find('(');
  if (list.kind == Section::Kind::scalar && key.fewest <= 1 && !lacks_brackets) {
    check_scalar(list, key);
    return;
  }
  const std::string wanted = "a list of " + list_length(key);
  if (list.kind != Section::Kind::list) refuse_kind(list, key, wanted);
  // The items come first, since a fault in one, such as a decimal comma, may be why their number is wrong.
  for (const Section& item : list.children) check_scalar(item, key);
  if (count_of(list.children) < key.fewest || count_of(list.children) > key.most) refuse_kind(list, key, wanted);
}

void check_row(const Section& row, const Key& key) {
  const std::vector<Key>& columns = key.children;
  const std::string wanted = fmt::format("a row [{}]", fmt::join(names_of(key), ", "));
  if (row.kind != Section::Kind::list) refuse_kind(row, key, wanted);
  const std::size_t count = row.children.size();
  for (std::size_t k = 0; k < std::min(count, columns.size()); ++k) check_scalar(row.children[k], columns[k]);
  if (count > columns.size() || (count < columns.size() && columns[count].is_required)) refuse_kind(row, key, wanted);
}

void check_rows(const Section& list, const Key& key) {
  const std::string wanted = fmt::format("a list of {} rows", list_length(key));
  if (list.kind != Section::Kind::list) refuse_kind(list, key, wanted);
  for (const Section& row : list.children) check_row(row, key);
  if (count_of(list.children) < key.fewest || count_of(list.children) > key.most) refuse_kind(list, key, wanted);
}

void check_values(const Section& section, const Key& key);

void check_table(const Section& table, const Key& key) {
  if (table.kind != Section::Kind::table && table.kind != Section::Kind::empty) refuse_kind(table, key, "a table");
  if (key.takes_names()) {
    const Key& each = key.children.front();
    if (key.is_required && table.children.empty())
      throw InputError(table.place, fmt::format("there is no {}", each.name),
                       fmt::format("Give at least one, under a name of its own. {}", key.meaning));
    for (const Section& child : table.children) check_values(child, each);
    return;
  }
  for (const Section& child : table.children) check_values(child, *key.find(child.name));
  for (const Key& child : key.children)
    if (child.is_required && table.find(child.name) == nullptr)
      throw InputError(place_within(table.place, child.name), "this key is missing", fix_from_meaning(child));
}

void check_tables(const Section& list, const Key& key) {
  if (is_lone_table(list, key)) return check_table(list, key.children.front());
  if (list.kind != Section::Kind::list || count_of(list.children) < key.fewest || count_of(list.children) > key.most)
    refuse_kind(list, key, fmt::format("a list of {} tables", list_length(key)));
  for (const Section& item : list.children) check_table(item, key.children.front());
}

void check_values(const Section& section, const Key& key) {
  if (key.kind == Kind::table || key.kind == Kind::named ||
      ((key.takes_table() || key.takes_names()) && section.kind == Section::Kind::table))
    check_table(section, key);
  else if (key.kind == Kind::quantities || key.kind == Kind::expressions || key.kind == Kind::integers)
    check_list(section, key);
  else if (key.kind == Kind::rows)
    check_rows(section, key);
  else if (key.kind == Kind::tables)
    check_tables(section, key);
  else if (key.kind != Kind::verbatim)
    check_scalar(section, key);
}

}  // namespace

void check_names(const Section& section, const Key& key) { check_names(section, key, key, section.place); }

void check(const Section& section, const Key& key) {
  check_names(section, key);
  check_values(section, key);
}

std::optional<Declared> find_declared(const Section& section, const Key& key, const std::string& dotted) {
  if (section.place.key == dotted) return Declared{&section, &key};
  const Key& table = is_lone_table(section, key) ? key.children.front() : key;
  for (const Section& child : section.children) {
    const Key* declared = &key;  // the items of a plain list share its key
    if (section.kind == Section::Kind::table)
      declared = table.takes_names() ? &table.children.front() : table.find(child.name);
    else if (key.kind == Kind::tables)
      declared = &key.children.front();
    if (declared == nullptr) continue;
    if (key.kind == Kind::rows)
      for (std::size_t k = 0; k < std::min(child.children.size(), key.children.size()); ++k)
        if (child.children[k].place.key == dotted) return Declared{&child.children[k], &key.children[k]};
    if (const std::optional<Declared> found = find_declared(child, *declared, dotted)) return found;
  }
  return {};
}

}  // namespace sprue
