#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "core/base/vec3.hpp"
#include "core/input/expression.hpp"
#include "core/input/keys.hpp"
#include "core/input/section.hpp"

namespace sprue {

/// A part of a deck, seen through its declared key: values come out in SI, or as the key's default.
/// It borrows the Section and the Key, which must outlive it.
class Entry {
 public:
  /// Checks all of `section` against `key`: unknown and missing keys, kinds, dimensions and bounds.
  /// After that nothing here throws an InputError. Asking for an undeclared key, or for a value that is neither
  /// given nor has a default, is a logic_error.
  static Entry checked(const Section& section, const Key& key);

  /// A declared child of a table. It exists even where the deck leaves it, or the whole table, out.
  Entry operator[](const std::string& child) const;
  /// The entries of a `named` key or the items of `tables`, in the deck's order; none if it is left out.
  std::vector<Entry> entries() const;
  /// The keys of a table that the deck gives, in its order.
  std::vector<std::string> given_keys() const;
  /// Each row's values, as many as the deck gives; no rows if it is left out.
  std::vector<std::vector<Entry>> rows() const;

  /// Whether the deck has it.
  bool given() const { return section_ != nullptr; }
  /// Whether the deck gives a table, where it has the choice.
  bool is_table() const { return given() && section_->kind == Section::Kind::table; }
  /// Whether a quantity or an expression is written with a unit.
  bool has_unit() const;
  /// Its key, or the name that the user gave it.
  const std::string& name() const;
  /// Where it stands, or else where its nearest given parent does, with its own full key.
  const Place& place() const { return place_; }

  /// A quantity, a difference or a unit's size, in SI.
  double number() const;
  std::optional<double> number_if_given() const;
  std::vector<double> numbers() const;
  /// A list of up to three quantities, filled up with zeros.
  Vec3 vec3() const;
  Expression expression() const;
  std::vector<Expression> expressions() const;
  bool boolean() const;
  int integer() const;
  std::vector<int> integers() const;
  /// The word that stands for a quantity, if one does.
  std::optional<std::string> word() const;
  /// A text, or a choice.
  std::string text() const;
  /// All that the deck gives here, which must be something.
  const Section& as_written() const;

 private:
  Entry(const Section* section, const Key& key, Place place);

  /// The value as written, or else the default; of a list, each item. The key must be of one of `kinds`.
  std::vector<Section> scalars(std::initializer_list<Key::Kind> kinds) const;

  const Section* section_;
  const Key* key_;
  Place place_;
};

}  // namespace sprue
