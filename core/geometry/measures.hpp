#pragma once

// How large groups are, and where.

#include "core/geometry/simplex.hpp"

namespace sprue {

/// Calls `visit(Element)` for each member.
template <class Visit>
void for_each_member(const Group& group, const Visit& visit) {
  for (const Shape shape : all_shapes)
    for (const Index index : group.members[shape]) visit(Element{shape, index});
}

/// A group with no name that holds every cell.
Group all_cells(const HostMesh& mesh);
/// A solid's outer faces, or a shell's free edges.
std::vector<CellSide> boundary_of(const HostMesh& mesh);
/// A number for each cell, which is the same for those that are in the same groups. Only groups of cells alone count.
PerCell<Index> kinds_of_cells(const HostMesh& mesh);

/// Of a group's members of the highest dimension.
struct Extent {
  int dimension = 0;
  double measure = 0;  ///< m^dimension; of points, their number
  Vec3 centre;
};

Extent extent_of(const HostMesh& mesh, const Group& group);
double measure_of(const HostMesh& mesh, const std::vector<CellSide>& sides);

struct Nearest {
  Element element;
  Vec3 position;
  double distance = Bounds::far;
};

/// The closest point of a group's members.
Nearest nearest_in(const HostMesh& mesh, const Group& group, const Vec3& point);

}  // namespace sprue
