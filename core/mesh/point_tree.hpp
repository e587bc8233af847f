#pragma once

#include <vector>

#include "core/mesh/bounds.hpp"

namespace sprue {

/// Finds the points in a box, in logarithmic time however unevenly they are spread.
class PointTree {
 public:
  /// With `radii`, each point stands for the cube that reaches that far from it.
  explicit PointTree(const std::vector<Vec3>& points, const std::vector<double>& radii = {});

  /// Sets `found` to the places of the points that meet `box`.
  void find(const Bounds& box, std::vector<Index>& found) const;

 private:
  struct Item {
    Vec3 point;
    double radius;
    Index place;
  };

  /// A branch holds a run of items, and its two children are the halves of that run.
  struct Branch {
    Bounds bounds;
    Index first;
    Index last;
    Index children = none;  ///< the place of the first, which the second follows
  };

  std::vector<Item> items_;
  std::vector<Branch> branches_;
};

}  // namespace sprue
