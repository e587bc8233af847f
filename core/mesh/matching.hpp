#pragma once

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "core/base/types.hpp"

namespace sprue {

/// Sorts items, such as elements or their sides, into sets that have the same nodes, and calls `visit` with each set
/// as a vector in the items' own order.
///
/// `for_each_item(take)` calls `take(item)` for each, and `key_of(item)` is an array of its nodes, ascending. Items are
/// first dealt out by their lowest node, so only a handful of keys exist at once and the time is near linear.
template <class Item, class ForEachItem, class KeyOf, class Visit>
void for_each_match(Index node_count, const ForEachItem& for_each_item, const KeyOf& key_of, const Visit& visit) {
  std::vector<Offset> next(static_cast<Offset>(node_count) + 1, 0);
  for_each_item([&](const Item& item) { ++next[key_of(item)[0] + 1]; });
  std::partial_sum(next.begin(), next.end(), next.begin());
  std::vector<Item> dealt(next.back());
  for_each_item([&](const Item& item) { dealt[next[key_of(item)[0]]++] = item; });

  std::vector<std::pair<decltype(key_of(Item{})), Offset>> keys;
  std::vector<Item> match;
  Offset at = 0;
  for (Index node = 0; node < node_count; ++node) {
    keys.clear();
    for (; at < next[node]; ++at) keys.emplace_back(key_of(dealt[at]), at);
    std::sort(keys.begin(), keys.end());
    for (Offset k = 0; k < keys.size(); ++k) {
      match.push_back(dealt[keys[k].second]);
      if (k + 1 < keys.size() && keys[k + 1].first == keys[k].first) continue;
      visit(match);
      match.clear();
    }
  }
}

}  // namespace sprue
