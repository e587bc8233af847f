#pragma once

// A mesh as a browser needs it: outlines, triangles to paint, and the cells that a cutting plane passes through.

#include <cstdint>
#include <vector>

#include "core/base/vec3.hpp"

namespace sprue::report {

/// Elements with any number of corners. Each takes its values from a row of a table.
struct Elements {
  std::vector<Index> corners;  ///< of each in turn
  std::vector<std::uint8_t> sizes;
  std::vector<Index> rows;

  Index size() const { return count_of(sizes); }

  void add(const Index* points, int count, Index row) {
    corners.insert(corners.end(), points, points + count);
    sizes.push_back(static_cast<std::uint8_t>(count));
    rows.push_back(row);
  }

  /// Calls `visit(points, count, row)`.
  template <class Visit>
  void for_each(const Visit& visit) const {
    const Index* points = corners.data();
    for (Index k = 0; k < size(); points += sizes[k++]) visit(points, int{sizes[k]}, rows[k]);
  }
};

struct Point {
  Vec3 position;
  GlobalIndex number = 0;  ///< the same on every rank
  Index row = none;
  bool is_shared = false;  ///< with another rank's picture
};

/// Some of the fields' values, with a column for each field.
struct Table {
  int columns = 0;
  std::vector<float> values = {};  ///< row after row

  Index rows() const { return columns == 0 ? 0 : count_of(values) / columns; }
  float at(Index row, int column) const { return values[static_cast<Offset>(row) * columns + column]; }
};

struct Picture {
  std::vector<Point> points;
  Elements lines;
  Elements faces;   ///< triangles
  Elements bodies;  ///< each is the convex hull of its corners, which are in no order
  Table at_points;
  Table in_cells;  ///< for faces and bodies
};

}  // namespace sprue::report
