#pragma once

// From the numbers that a file gives its nodes and elements to their places.

#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "core/mesh/elements.hpp"

namespace sprue::io {

/// The tags from `first` to `last`. A range may run over gaps in the numbering, and a single tag should exist.
struct TagRange {
  GlobalIndex first = 0;
  GlobalIndex last = 0;
  GlobalIndex step = 1;
};

inline bool operator<(const TagRange& a, const TagRange& b) {
  return std::tie(a.first, a.last, a.step) < std::tie(b.first, b.last, b.step);
}

/// Its memory goes by how many tags there are, however large they may be.
class TagIndex {
 public:
  explicit TagIndex(const std::vector<GlobalIndex>& tags);

  /// The first place that has this tag, or `none`.
  Index find(GlobalIndex tag) const;
  /// Appends the places of the tags in a range, and returns whether there were any.
  bool select(const TagRange& range, std::vector<Index>& places) const;
  /// Pairs of places that have the same tag.
  std::vector<std::pair<Index, Index>> repeats() const;

 private:
  using Entries = std::vector<std::pair<GlobalIndex, Index>>;
  Entries::const_iterator first_from(GlobalIndex tag) const;

  Entries sorted_;
};

/// The same for elements of all shapes. Two with one tag are an InputError.
class ElementIndex {
 public:
  explicit ElementIndex(const HostMesh& mesh);

  bool select(const TagRange& range, std::vector<Element>& elements) const;

 private:
  Element element_at(Index place) const;

  PerShape<Index> counts_;
  TagIndex places_;
};

}  // namespace sprue::io
