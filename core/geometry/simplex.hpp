#pragma once

#include "core/mesh/bounds.hpp"
#include "core/mesh/sides.hpp"

namespace sprue {

/// A point, a line, a triangle or a tetrahedron.
struct Simplex {
  int count = 0;
  std::array<Vec3, 4> corners = {};

  /// Its length, area or volume; 1 for a point.
  double measure() const;
  Vec3 centre() const;
  Vec3 closest_to(const Vec3& point) const;
};

using Simplices = ShortList<Simplex, 6>;

/// Those that make up an element, a side or a box.
Simplices simplices_of(const HostMesh& mesh, Element element);
Simplices simplices_of(const HostMesh& mesh, CellSide side);
Simplices simplices_of(const Bounds& box);

}  // namespace sprue
