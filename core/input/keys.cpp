#include "core/input/keys.hpp"

#include <utility>

namespace sprue {

Key Key::required() const {
  Key changed = *this;
  changed.is_required = true;
  return changed;
}

Key Key::defaults_to(std::string value) const {
  Key changed = *this;
  changed.default_value = std::move(value);
  return changed;
}

Key Key::above(double bound) const {
  Key changed = at_least(bound);
  changed.lower_bound_allowed = false;
  return changed;
}

Key Key::at_least(double bound) const {
  Key changed = *this;
  changed.lower_bound = bound;
  changed.lower_bound_allowed = true;
  return changed;
}

Key Key::at_most(double bound) const {
  Key changed = *this;
  changed.upper_bound = bound;
  return changed;
}

Key Key::advising(std::string fix) const {
  Key changed = *this;
  changed.advice = std::move(fix);
  return changed;
}

Key Key::or_table(std::vector<Key> keys) const {
  Key changed = *this;
  changed.children = std::move(keys);
  return changed;
}

Key Key::or_named(Key each) const {
  Key changed = or_table({std::move(each)});
  changed.may_be_named = true;
  return changed;
}

Key Key::or_one_of(std::vector<std::string> words) const {
  Key changed = *this;
  changed.choices = std::move(words);
  return changed;
}

const Key* Key::find(const std::string& child) const {
  if (!takes_table()) return nullptr;
  for (const Key& key : children)
    if (key.name == child) return &key;
  return nullptr;
}

namespace key {
namespace {

Key with_length(Key list, int fewest, int most) {
  list.fewest = fewest;
  list.most = most;
  return list;
}

}  // namespace

Key quantity(std::string name, Dimension dimension, std::string meaning) {
  return {std::move(name), Key::Kind::quantity, std::move(meaning), dimension};
}

Key difference(std::string name, Dimension dimension, std::string meaning) {
  return {std::move(name), Key::Kind::difference, std::move(meaning), dimension};
}

Key quantities(std::string name, Dimension dimension, int fewest, int most, std::string meaning) {
  return with_length({std::move(name), Key::Kind::quantities, std::move(meaning), dimension}, fewest, most);
}

Key expression(std::string name, Dimension dimension, std::string meaning) {
  return {std::move(name), Key::Kind::expression, std::move(meaning), dimension};
}

Key expressions(std::string name, Dimension dimension, int fewest, int most, std::string meaning) {
  return with_length({std::move(name), Key::Kind::expressions, std::move(meaning), dimension}, fewest, most);
}

Key rows(std::string name, std::vector<Key> columns, int fewest, int most, std::string meaning) {
  return with_length({std::move(name), Key::Kind::rows, std::move(meaning), dim::number, std::move(columns)}, fewest,
                     most);
}

Key boolean(std::string name, std::string meaning) { return {std::move(name), Key::Kind::boolean, std::move(meaning)}; }

Key integer(std::string name, std::string meaning) { return {std::move(name), Key::Kind::integer, std::move(meaning)}; }

Key integers(std::string name, int fewest, int most, std::string meaning) {
  return with_length({std::move(name), Key::Kind::integers, std::move(meaning)}, fewest, most);
}

Key text(std::string name, std::string meaning) { return {std::move(name), Key::Kind::text, std::move(meaning)}; }

Key file(std::string name, std::string meaning) {
  Key named = text(std::move(name), std::move(meaning));
  named.names_file = true;
  return named;
}

Key choice(std::string name, std::vector<std::string> choices, std::string meaning) {
  return {std::move(name), Key::Kind::choice, std::move(meaning), dim::number, {}, std::move(choices)};
}

Key unit(std::string name, Dimension dimension, std::string meaning) {
  return {std::move(name), Key::Kind::unit, std::move(meaning), dimension};
}

Key table(std::string name, std::string meaning, std::vector<Key> children) {
  return {std::move(name), Key::Kind::table, std::move(meaning), dim::number, std::move(children)};
}

Key tables(std::string name, Key each, int fewest, int most, std::string meaning) {
  return with_length({std::move(name), Key::Kind::tables, std::move(meaning), dim::number, {std::move(each)}}, fewest,
                     most);
}

Key named(std::string name, std::string meaning, Key each) {
  return {std::move(name), Key::Kind::named, std::move(meaning), dim::number, {std::move(each)}};
}

Key verbatim(std::string name, std::string meaning) {
  return {std::move(name), Key::Kind::verbatim, std::move(meaning)};
}

Key position(std::string name, std::string meaning) {
  return quantities(std::move(name), dim::length, 2, 3, std::move(meaning));
}

}  // namespace key
}  // namespace sprue
