#pragma once

// Which cells meet at which faces, or in a shell at which edges.

#include <cstdint>
#include <functional>
#include <vector>

#include "core/mesh/elements.hpp"
#include "core/mesh/topology.hpp"

namespace sprue {

/// One side of one cell.
struct CellSide {
  Index index = none;
  Shape shape = Shape::point;
  std::uint8_t side = 0;  ///< its place in `sides_of(shape)`

  Element cell() const { return {shape, index}; }
  Shape side_shape() const { return sides_of(shape)[side].shape; }
};

/// A side's nodes, in the order of `sides_of`. Places beyond its corners hold the largest Index.
std::array<Index, 4> nodes_of(const HostMesh& mesh, CellSide side);

/// What tells a side from all others: its nodes, ascending. An element that lies on the side has the same.
std::array<Index, 4> sorted_nodes_of(const HostMesh& mesh, CellSide side);
std::array<Index, 4> sorted_nodes_of(const HostMesh& mesh, Element element);

/// Where a side's corners are, in the order of `sides_of`.
std::vector<Vec3> positions_of(const HostMesh& mesh, CellSide side);

/// The unit normal that points out of the side's cell. That of a shell's edge lies in the cell's plane.
Vec3 outward_normal_of(const HostMesh& mesh, CellSide side);

/// The mean of a side's corners.
Vec3 centre_of(const HostMesh& mesh, CellSide side);

/// Calls `visit` once for each face of a solid or edge of a shell, with all the cells that have it: one on the
/// boundary, two inside, and more where sheets meet.
void for_each_side(const HostMesh& mesh, const std::function<void(const std::vector<CellSide>&)>& visit);

/// A group with no name that holds `sides`, as elements of the mesh. Those that it lacks are added, with the tag 0.
Group add_sides(HostMesh& mesh, const std::vector<CellSide>& sides);

}  // namespace sprue
