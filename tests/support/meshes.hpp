#pragma once

// Meshes whose volumes and counts are known by construction.

#include <array>
#include <functional>
#include <string>

#include "core/mesh/host_mesh.hpp"

namespace sprue::test {

inline constexpr std::array<Shape, 6> cell_shapes{Shape::triangle, Shape::quadrilateral, Shape::tetrahedron,
                                                  Shape::pyramid,  Shape::prism,         Shape::hexahedron};

/// A box as `make_box` has it, with each of its cells cut into the given shape. A shell ignores the third size.
/// In a solid the walls are sets of nodes.
HostMesh box_of(Shape shape, const Vec3& size, std::array<Index, 3> cells);

/// The mesh with every node moved to `map` of its position.
HostMesh mapped(HostMesh mesh, const std::function<Vec3(const Vec3&)>& map);

/// A box whose nodes are moved at random by up to `reach` along each axis, without leaving its walls.
HostMesh shaken(HostMesh box, double reach, unsigned seed = 1);

/// Adds a group of the cells whose centres pass the test, or of the nodes that do.
void add_cell_group(HostMesh& mesh, const std::string& name, const std::function<bool(const Vec3&)>& test);
void add_node_group(HostMesh& mesh, const std::string& name, const std::function<bool(const Vec3&)>& test);

/// The volume or area of a cell with flat faces. A solid that is inside out has a negative one.
double measure_of(const HostMesh& mesh, Shape shape, Index cell);

/// Two meshes as separate pieces of one. The second's groups get `suffix` after their names.
HostMesh side_by_side(HostMesh first, const HostMesh& second, const std::string& suffix);

}  // namespace sprue::test
