#include "apps/study/knobs.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/input/check.hpp"
#include "core/input/scanner.hpp"
#include "core/input/values.hpp"
#include "io/deck/deck.hpp"

namespace sprue::study {
namespace {

using Kind = Key::Kind;

Knob read_knob(const Entry& entry) {
  Knob knob{entry.name(), entry.place(), {}};
  for (const Section& key : names_in(entry["key"].as_written())) {
    const std::string top = key.text.substr(0, key.text.find('.'));
    if (top == "study" || top == "physics" || top == "output")
      throw InputError(key.place, "a study cannot change its deck's " + top, "Name a key of the case or of the mesh.");
    knob.keys.push_back(key.text);
  }
  return knob;
}

bool is_whole(const Key& key) { return key.kind == Kind::integer || key.kind == Kind::integers; }

// In SI; `no_number` for a word, a formula or a list.
double number_of(const Section& value, const Key& key) {
  const bool is_word = std::find(key.choices.begin(), key.choices.end(), value.text) != key.choices.end();
  if (value.kind != Section::Kind::scalar || is_word) return no_number;
  if (is_whole(key)) return parse_integer(value.text, value.place);
  if (key.kind == Kind::difference) return parse_difference(value.text, key.dimension, value.place);
  if (key.kind != Kind::quantity && key.kind != Kind::quantities && key.kind != Kind::expression &&
      key.kind != Kind::expressions)
    return no_number;
  const Expression expression = parse_varying_quantity(value.text, key.dimension, value.place);
  return expression.is_constant() ? expression({}) : no_number;
}

// A permeability is an area that nobody gives in mm².
Quantity quantity_of(const Key& key) {
  if (key.kind == Kind::difference) return {};
  const Quantity named = quantity_named(key.name);
  return named.dimension == dim::area && key.dimension == dim::area ? named : Quantity{"", key.dimension};
}

// `--set` would make the tables that lead to a key, and a slip in one of their names would fail in every run.
void refuse_slip_on_the_way(const std::string& key, const Section& deck, const Place& place) {
  const Section* holder = &deck;
  const auto leads_to_key = [&](const Section& child) { return (key + ".").rfind(child.place.key + ".", 0) == 0; };
  for (auto next = holder->children.begin();
       (next = std::find_if(holder->children.begin(), holder->children.end(), leads_to_key)) != holder->children.end();)
    holder = &*next;
  if (holder->kind != Section::Kind::table || holder->place.key == key) return;
  const std::string rest = key.substr(holder == &deck ? 0 : holder->place.key.size() + 1);
  const std::size_t dot = rest.find('.');
  if (dot == std::string::npos) return;
  const std::string lacking = key.substr(0, key.size() - rest.size() + dot);
  if (const std::optional<std::string> meant = words::nearest(rest.substr(0, dot), holder->names()))
    throw InputError(place, "the deck has no " + lacking, fmt::format("Did you mean '{}'?", *meant));
  if (is_digit(rest[dot + 1]))
    throw InputError(place, "the deck has no " + lacking,
                     "Give that list in the deck, so that one of its items can change.");
}

// The declaration of a knob's keys, found by checking the deck with `value` in them.
const Key& try_value(const Knob& knob, const Section& value, Section deck, const Key& deck_key) {
  for (const std::string& key : knob.keys) {
    refuse_slip_on_the_way(key, deck, knob.place);
    io::set_value(deck, key, value, value.place);
  }
  check(deck, deck_key);
  const Key* first = nullptr;
  for (const std::string& key : knob.keys) {
    const Key* declared = find_declared(deck, deck_key, key).value().key;
    if (first == nullptr) first = declared;
    if (declared->dimension != first->dimension)
      throw InputError(knob.place, fmt::format("{} and {} measure different things", knob.keys.front(), key),
                       "Give each an entry of its own.");
  }
  return *first;
}

struct Range {
  double min;
  double max;
  const Key& key;
};

Range read_range(const Entry& entry, const Knob& knob, const Section& deck, const Key& deck_key,
                 const char* otherwise) {
  std::array<double, 2> ends{};
  const Key* key = nullptr;
  for (const int end : {0, 1}) {
    const Entry bound = entry[end == 0 ? "min" : "max"];
    if (!bound.given())
      throw InputError(bound.place(), "this key is missing", fmt::format("Give both min and max, or {}.", otherwise));
    key = &try_value(knob, bound.as_written(), deck, deck_key);
    ends.at(end) = number_of(bound.as_written(), *key);
    if (std::isnan(ends.at(end)))
      throw InputError(bound.place(), "this is not a single number",
                       fmt::format("Give a number, or {}. One item of a list has a key such as at.0.", otherwise));
  }
  if (ends[0] >= ends[1]) throw InputError(entry.place(), "min is not below max", "Give a range from low to high.");
  return {ends[0], ends[1], *key};
}

void refuse_range(const Entry& entry, const char* beside) {
  for (const char* name : {"min", "max"})
    if (entry[name].given())
      throw InputError(entry[name].place(), fmt::format("this has no meaning beside {}", beside),
                       "Remove one of them.");
}

void read_values(const Entry& entry, const Section& deck, const Key& deck_key, Variable& variable) {
  refuse_range(entry, "values");
  if (entry["steps"].given())
    throw InputError(entry["steps"].place(), "this has no meaning beside values", "Remove one of them.");
  const Section& list = entry["values"].as_written();
  if (list.kind != Section::Kind::list || list.children.empty())
    throw InputError(list.place, "this is not a list of values", "Write them in square brackets: [1 bar, 2 bar].");
  for (const Section& item : list.children) {
    const Key& key = try_value(variable, item, deck, deck_key);
    variable.quantity = quantity_of(key);
    variable.values.push_back({item, number_of(item, key)});
  }
}

}  // namespace

Variable read_variable(const Entry& entry, const Section& deck, const Key& deck_key) {
  Variable variable{read_knob(entry)};
  if (entry["values"].given()) {
    read_values(entry, deck, deck_key, variable);
    return variable;
  }
  const Range range = read_range(entry, variable, deck, deck_key, "values: [...]");
  variable.min = range.min;
  variable.max = range.max;
  variable.is_whole = is_whole(range.key);
  variable.quantity = quantity_of(range.key);
  if (const std::optional<Declared> own = find_declared(deck, deck_key, variable.keys.front()))
    if (const double start = number_of(*own->section, *own->key); start >= range.min && start <= range.max)
      variable.start = start;
  if (entry["steps"].given())
    for (int step = 0, last = entry["steps"].integer() - 1; step <= last; ++step)
      if (Value value = variable.at(1.0 * step / last); step == 0 || value.number != variable.values.back().number)
        variable.values.push_back(std::move(value));
  return variable;
}

Scatter read_scatter(const Entry& entry, const Section& deck, const Key& deck_key) {
  Scatter scatter{read_knob(entry)};
  const bool is_relative =
      entry["deviation"].given() && entry["deviation"].as_written().text.find('%') != std::string::npos;
  for (const std::string& key : scatter.keys) {
    const std::vector<const Section*> scalars = scalars_at(deck, key);
    const auto is_real = [&](const Section* scalar) {
      const Key& declared = *find_declared(deck, deck_key, scalar->place.key).value().key;
      if (key == scatter.keys.front()) scatter.quantity = quantity_of(declared);
      return !std::isnan(number_of(*scalar, declared)) && !is_whole(declared) && declared.kind != Kind::difference &&
             declared.dimension == scatter.quantity.dimension;
    };
    if (scalars.empty()) try_value(scatter, Value::of(1).written, deck, deck_key);  // which tells a misspelt key best
    if (scalars.empty() || !std::all_of(scalars.begin(), scalars.end(), is_real))
      throw InputError(entry["key"].place(), fmt::format("the deck has no quantity at {} that could scatter", key),
                       "Name a real number that the deck gives, or a list of them, all of one dimension.");
    if (scalars.size() > 1 && !is_relative)
      throw InputError(entry["key"].place(), key + " is a list, whose items would lose their proportions",
                       fmt::format("Give a deviation in %, which scales them alike, or name one, as {}.0.", key));
  }
  if (!entry["deviation"].given()) {
    Knob first = scatter;
    first.keys = {scalars_at(deck, scatter.keys.front()).front()->place.key};
    const Range range = read_range(entry, first, deck, deck_key, "deviation: 20 %");
    scatter.min = range.min;
    scatter.max = range.max;
    return scatter;
  }
  refuse_range(entry, "deviation");
  const Section& deviation = entry["deviation"].as_written();
  if (!is_relative && scatter.quantity.dimension != dim::number && deviation.kind == Section::Kind::scalar &&
      !carries_unit(deviation.text, deviation.place))
    throw InputError(deviation.place, in_quotes(deviation.text) + " could be a share of the value, or an amount",
                     "Give it in %, or with its unit.");
  scatter.law = is_relative ? Scatter::Law::log_normal : Scatter::Law::normal;
  const Key key = key::difference("", is_relative ? dim::number : scatter.quantity.dimension, "").above(0);
  scatter.deviation = Entry::checked(deviation, key).number();
  return scatter;
}

void refuse_clashes(const Plan& plan) {
  std::set<std::string> names{"run", "status", "objective", "seconds", "cause", "warnings"};
  for (const Result& result : plan.results()) names.insert(result.key);
  const auto check_all = [&](const auto& knobs) {
    std::set<std::string> keys;
    for (const Knob& knob : knobs) {
      if (!names.insert(knob.name).second)
        throw InputError(knob.place, "study.csv has a column of this name already", "Choose another name.");
      for (const std::string& key : knob.keys)
        if (!keys.insert(key).second) throw InputError(knob.place, key + " is set twice", "Name each key once.");
    }
  };
  check_all(plan.variables);
  check_all(plan.scatters);
}

std::vector<Section> names_in(const Section& section) {
  std::vector<Section> names = section.kind == Section::Kind::list ? section.children : std::vector{section};
  const auto is_name = [](const Section& name) { return name.kind == Section::Kind::scalar && !name.text.empty(); };
  if (names.empty() || !std::all_of(names.begin(), names.end(), is_name))
    throw InputError(section.place, "this is neither a key nor a list of keys",
                     "Write each with dots between its parts, as in gates.spot.pressure.");
  return names;
}

}  // namespace sprue::study
