#include "io/mesh/tag_index.hpp"

#include <fmt/format.h>

namespace sprue::io {
namespace {

std::vector<GlobalIndex> element_tags(const HostMesh& mesh) {
  std::vector<GlobalIndex> tags;
  for (const Block& block : mesh.blocks.values) tags.insert(tags.end(), block.tags.begin(), block.tags.end());
  return tags;
}

// Unsigned, so that it cannot overflow. A tag below `from` comes out huge.
std::uint64_t distance(GlobalIndex from, GlobalIndex to) {
  return static_cast<std::uint64_t>(to) - static_cast<std::uint64_t>(from);
}

}  // namespace

TagIndex::TagIndex(const std::vector<GlobalIndex>& tags) {
  sorted_.reserve(tags.size());
  for (Index place = 0; place < count_of(tags); ++place) sorted_.emplace_back(tags[place], place);
  if (!std::is_sorted(sorted_.begin(), sorted_.end())) std::sort(sorted_.begin(), sorted_.end());
}

TagIndex::Entries::const_iterator TagIndex::first_from(GlobalIndex tag) const {
  if (sorted_.empty()) return sorted_.end();
  // Most files count without gaps, and then there is nothing to search for.
  const std::uint64_t guess = distance(sorted_.front().first, tag);
  if (guess < sorted_.size() && sorted_[guess].first == tag && (guess == 0 || sorted_[guess - 1].first != tag))
    return sorted_.begin() + static_cast<std::ptrdiff_t>(guess);
  return std::lower_bound(sorted_.begin(), sorted_.end(), std::pair(tag, none));
}

Index TagIndex::find(GlobalIndex tag) const {
  const auto entry = first_from(tag);
  return entry != sorted_.end() && entry->first == tag ? entry->second : none;
}

bool TagIndex::select(const TagRange& range, std::vector<Index>& places) const {
  const std::size_t before = places.size();
  for (auto entry = first_from(range.first); entry != sorted_.end() && entry->first <= range.last; ++entry)
    if (distance(range.first, entry->first) % static_cast<std::uint64_t>(range.step) == 0)
      places.push_back(entry->second);
  return places.size() > before;
}

std::vector<std::pair<Index, Index>> TagIndex::repeats() const {
  std::vector<std::pair<Index, Index>> pairs;
  for (std::size_t k = 1; k < sorted_.size(); ++k)
    if (sorted_[k].first == sorted_[k - 1].first) pairs.emplace_back(sorted_[k - 1].second, sorted_[k].second);
  return pairs;
}

ElementIndex::ElementIndex(const HostMesh& mesh) : places_(element_tags(mesh)) {
  for (const Shape shape : all_shapes) counts_[shape] = mesh.blocks[shape].size();
  const std::vector<std::pair<Index, Index>> repeats = places_.repeats();
  if (repeats.empty()) return;
  const Element element = element_at(repeats.front().first);
  throw InputError({mesh.source},
                   fmt::format("two elements have the number {}", mesh.blocks[element.shape].tags[element.index]),
                   "Renumber the mesh, so that each element has a number of its own.");
}

Element ElementIndex::element_at(Index place) const {
  for (const Shape shape : all_shapes) {
    if (place < counts_[shape]) return {shape, place};
    place -= counts_[shape];
  }
  return {};
}

bool ElementIndex::select(const TagRange& range, std::vector<Element>& elements) const {
  std::vector<Index> places;
  places_.select(range, places);
  for (const Index place : places) elements.push_back(element_at(place));
  return !places.empty();
}

}  // namespace sprue::io
