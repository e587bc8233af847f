#pragma once

// A deck's keys, declared as data. The checks, the defaults and the suggestions for a misspelt key all come from here.
//
//     key::table("resin", "The resin.", {
//         key::quantity("viscosity", dim::viscosity, "Its dynamic viscosity.").required().above(0)})

#include <optional>
#include <string>
#include <vector>

#include "core/input/dimension.hpp"

namespace sprue {

struct Key {
  enum class Kind {
    quantity,    ///< a number with or without a unit, or arithmetic on constants
    difference,  ///< a quantity whose unit has no offset: 50 degC is 50 K
    quantities,  ///< a list of them; where one is enough, it may stand without brackets
    expression,  ///< a quantity, or a formula in x, y and z
    expressions,
    rows,  ///< a list of lists, whose columns are the quantities in `children`
    boolean,
    integer,
    integers,
    text,
    choice,    ///< one of `choices`
    unit,      ///< a unit alone, such as mm
    table,     ///< the keys in `children`
    tables,    ///< a list of tables, each like `children[0]`; where one is enough, it may stand without brackets
    named,     ///< entries that the user names, each like `children[0]`
    verbatim,  ///< anything, for its reader to check
  };

  std::string name;
  Kind kind = Kind::text;
  std::string meaning;
  Dimension dimension = {};
  std::vector<Key> children = {};
  std::vector<std::string> choices = {};
  int fewest = 1;  ///< items of a list, or rows
  int most = 1;
  bool is_required = false;
  /// As a deck would write it, without brackets: "1e-8", "amg", "1, 0, 0".
  std::optional<std::string> default_value = {};
  std::optional<double> lower_bound = {};
  bool lower_bound_allowed = true;
  std::optional<double> upper_bound = {};
  /// The fix that is offered for a value out of bounds, in place of the general one.
  std::string advice = {};
  bool may_be_named = false;  ///< as `or_named` says
  bool names_file = false;    ///< as `key::file` says

  // Each returns a changed copy, so that they chain. Bounds are in SI, and hold for every item of a list.
  Key required() const;
  Key defaults_to(std::string value) const;
  Key above(double bound) const;
  Key at_least(double bound) const;
  Key at_most(double bound) const;
  Key advising(std::string fix) const;
  /// A quantity, or a list of them, for which a table with these keys may stand.
  Key or_table(std::vector<Key> keys) const;
  /// A quantity for which entries may stand that the user names, each like `each`.
  Key or_named(Key each) const;
  /// A quantity for which one of these words may stand.
  Key or_one_of(std::vector<std::string> words) const;

  /// Whether it is a table of declared keys, or may be one.
  bool takes_table() const {
    return kind == Kind::table ||
           ((kind == Kind::quantity || kind == Kind::quantities) && !children.empty() && !may_be_named);
  }
  /// Whether it has entries that the user names, or may have.
  bool takes_names() const { return kind == Kind::named || may_be_named; }
  /// The child of a table that has this name, or null.
  const Key* find(const std::string& child) const;
};

namespace key {

Key quantity(std::string name, Dimension dimension, std::string meaning);
Key difference(std::string name, Dimension dimension, std::string meaning);
Key quantities(std::string name, Dimension dimension, int fewest, int most, std::string meaning);
Key expression(std::string name, Dimension dimension, std::string meaning);
Key expressions(std::string name, Dimension dimension, int fewest, int most, std::string meaning);
/// A row may end after the columns that are required, which come first.
Key rows(std::string name, std::vector<Key> columns, int fewest, int most, std::string meaning);
Key boolean(std::string name, std::string meaning);
Key integer(std::string name, std::string meaning);
Key integers(std::string name, int fewest, int most, std::string meaning);
Key text(std::string name, std::string meaning);
/// A text that names a file, relative to the deck. A checkpoint belongs to what is in that file.
Key file(std::string name, std::string meaning);
Key choice(std::string name, std::vector<std::string> choices, std::string meaning);
Key unit(std::string name, Dimension dimension, std::string meaning);
Key table(std::string name, std::string meaning, std::vector<Key> children);
/// `each` is a table, whose name is what one item is called in messages, such as "ply".
Key tables(std::string name, Key each, int fewest, int most, std::string meaning);
/// `each.name` is what one entry is called in messages, such as "gate".
Key named(std::string name, std::string meaning, Key each);
/// A value that is meant for another key, and so cannot be checked where it stands.
Key verbatim(std::string name, std::string meaning);

/// Two or three lengths; a missing z is 0.
Key position(std::string name, std::string meaning);

}  // namespace key
}  // namespace sprue
