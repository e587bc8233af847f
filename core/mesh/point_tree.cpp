#include "core/mesh/point_tree.hpp"

#include <array>

namespace sprue {

PointTree::PointTree(const std::vector<Vec3>& points, const std::vector<double>& radii) {
  constexpr Index leaf_size = 8;
  items_.reserve(points.size());
  for (Index k = 0; k < count_of(points); ++k) items_.push_back({points[k], radii.empty() ? 0 : radii[k], k});

  branches_.push_back({{}, 0, count_of(items_)});
  for (Index b = 0; b < count_of(branches_); ++b) {
    const Index first = branches_[b].first;
    const Index last = branches_[b].last;
    Bounds& bounds = branches_[b].bounds;
    for (Index k = first; k < last; ++k) {
      const Bounds cube = bounds_around(items_[k].point, items_[k].radius);
      bounds.include(cube.low);
      bounds.include(cube.high);
    }
    if (last - first <= leaf_size) continue;
    int axis = 0;
    while (bounds.size()[axis] < bounds.longest_side()) ++axis;
    const Index middle = first + (last - first) / 2;
    std::nth_element(items_.begin() + first, items_.begin() + middle, items_.begin() + last,
                     [axis](const Item& p, const Item& q) { return p.point[axis] < q.point[axis]; });
    branches_[b].children = count_of(branches_);
    branches_.push_back({{}, first, middle});
    branches_.push_back({{}, middle, last});
  }
}

void PointTree::find(const Bounds& box, std::vector<Index>& found) const {
  found.clear();
  // The tree is balanced, so it has fewer levels than an Index has bits.
  std::array<Index, std::numeric_limits<Index>::digits + 1> waiting{};
  for (int count = 1; count > 0;) {
    const Branch& branch = branches_[waiting[--count]];
    if (!branch.bounds.meets(box)) continue;
    if (branch.children != none) {
      waiting[count++] = branch.children;
      waiting[count++] = branch.children + 1;
      continue;
    }
    for (Index k = branch.first; k < branch.last; ++k)
      if (bounds_around(items_[k].point, items_[k].radius).meets(box)) found.push_back(items_[k].place);
  }
}

}  // namespace sprue
