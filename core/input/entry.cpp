#include "core/input/entry.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "core/input/check.hpp"
#include "core/input/values.hpp"

namespace sprue {
namespace {

using Kind = Key::Kind;

// The items of a default such as "1, 0, 0".
std::vector<Section> default_items(const std::string& text, const Place& place) {
  std::vector<Section> items;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    items.push_back({Section::Kind::scalar, "", text.substr(start, end - start), {}, place});
    start = end + 1;
  }
  return items;
}

}  // namespace

Entry::Entry(const Section* section, const Key& key, Place place)
    : section_(section), key_(&key), place_(std::move(place)) {}

Entry Entry::checked(const Section& section, const Key& key) {
  check(section, key);
  return {&section, key, section.place};
}

Entry Entry::operator[](const std::string& child) const {
  const Key* declared = key_->find(child);
  if (declared == nullptr) throw std::logic_error(place_within(place_, child).key + " is not a declared key");
  const Section* section = given() ? section_->find(child) : nullptr;
  return {section, *declared, section != nullptr ? section->place : place_within(place_, child)};
}

std::vector<Entry> Entry::entries() const {
  if (!key_->takes_names() && key_->kind != Kind::tables)
    throw std::logic_error(place_.key + " is not declared with entries");
  if (key_->kind == Kind::tables && is_table()) return {{section_, key_->children.front(), place_}};
  std::vector<Entry> all;
  if (given())
    for (const Section& child : section_->children) all.push_back({&child, key_->children.front(), child.place});
  return all;
}

std::vector<std::string> Entry::given_keys() const {
  return is_table() ? section_->names() : std::vector<std::string>();
}

std::vector<std::vector<Entry>> Entry::rows() const {
  std::vector<std::vector<Entry>> all;
  if (key_->kind != Kind::rows) throw std::logic_error(place_.key + " is not declared with rows");
  if (!given()) return all;
  for (const Section& row : section_->children) {
    std::vector<Entry>& values = all.emplace_back();
    for (const Section& item : row.children) values.push_back({&item, key_->children[values.size()], item.place});
  }
  return all;
}

bool Entry::has_unit() const { return carries_unit(scalars({Kind::quantity, Kind::expression}).front().text, place_); }

const std::string& Entry::name() const { return given() && !section_->name.empty() ? section_->name : key_->name; }

std::vector<Section> Entry::scalars(std::initializer_list<Kind> kinds) const {
  if (std::find(kinds.begin(), kinds.end(), key_->kind) == kinds.end())
    throw std::logic_error(place_.key + " is read as another kind than it is declared");
  if (is_table()) throw std::logic_error(place_.key + " is read as a value, but is given as a table");
  if (given()) return section_->kind == Section::Kind::list ? section_->children : std::vector{*section_};
  if (!key_->default_value) throw std::logic_error(place_.key + " is read, but is not given and has no default");
  if (key_->kind == Kind::quantities || key_->kind == Kind::expressions || key_->kind == Kind::integers)
    return default_items(*key_->default_value, place_);
  return {{Section::Kind::scalar, "", *key_->default_value, {}, place_}};
}

double Entry::number() const {
  const std::string written = scalars({Kind::quantity, Kind::difference, Kind::unit}).front().text;
  if (key_->kind == Kind::difference) return parse_difference(written, key_->dimension, place_);
  return key_->kind == Kind::unit ? parse_unit_size(written, key_->dimension, place_)
                                  : parse_quantity(written, key_->dimension, place_);
}

std::optional<double> Entry::number_if_given() const { return given() ? std::optional(number()) : std::nullopt; }

std::vector<double> Entry::numbers() const {
  std::vector<double> values;
  for (const Section& item : scalars({Kind::quantities}))
    values.push_back(parse_quantity(item.text, key_->dimension, item.place));
  return values;
}

Vec3 Entry::vec3() const {
  if (key_->most > 3) throw std::logic_error(place_.key + " may hold more than three values");
  std::vector<double> values = numbers();
  values.resize(3);
  return {values[0], values[1], values[2]};
}

Expression Entry::expression() const {
  return parse_varying_quantity(scalars({Kind::expression, Kind::quantity}).front().text, key_->dimension, place_);
}

std::vector<Expression> Entry::expressions() const {
  std::vector<Expression> values;
  for (const Section& item : scalars({Kind::expressions}))
    values.push_back(parse_varying_quantity(item.text, key_->dimension, item.place));
  return values;
}

bool Entry::boolean() const { return parse_boolean(scalars({Kind::boolean}).front().text, place_); }

int Entry::integer() const { return parse_integer(scalars({Kind::integer}).front().text, place_); }

std::vector<int> Entry::integers() const {
  std::vector<int> values;
  for (const Section& item : scalars({Kind::integers})) values.push_back(parse_integer(item.text, item.place));
  return values;
}

std::optional<std::string> Entry::word() const {
  std::string written = scalars({Kind::quantity}).front().text;
  if (std::find(key_->choices.begin(), key_->choices.end(), written) == key_->choices.end()) return {};
  return written;
}

std::string Entry::text() const { return scalars({Kind::text, Kind::choice}).front().text; }

const Section& Entry::as_written() const {
  if (!given()) throw std::logic_error(place_.key + " is read, but is not given");
  return *section_;
}

}  // namespace sprue
