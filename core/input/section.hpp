#pragma once

#include <string>
#include <vector>

#include "core/base/error.hpp"

namespace sprue {

/// Input as it was written, free of its file format: a tree whose every node knows its place.
struct Section {
  enum class Kind { empty, scalar, list, table };

  Kind kind = Kind::empty;
  std::string name = {};  ///< its key, in a table
  std::string text = {};  ///< a scalar, unconverted: "NO" and "1" stay as they are. An empty value keeps a "null".
  std::vector<Section> children = {};
  Place place = {};  ///< `place.key` is the dotted path from the root

  /// The child of a table that has this name, or null.
  const Section* find(const std::string& key) const;
  /// The names of a table's children, in order.
  std::vector<std::string> names() const;
};

/// `parent` with one more name or index at the end of its key.
Place place_within(Place parent, const std::string& child);

}  // namespace sprue
