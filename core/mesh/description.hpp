#pragma once

// A mesh and its elements in words.

#include <string>

#include "core/mesh/bounds.hpp"
#include "core/mesh/elements.hpp"

namespace sprue {

/// "triangle".
std::string name_of(Shape shape);
/// "triangle 17", by its number in the file.
std::string name_of(const HostMesh& mesh, Element element);
/// "triangle 17 at (0.1, 0.25, 0) m".
std::string name_and_position(const HostMesh& mesh, Element element);

/// "1.2 m x 800 mm". An axis along which the box has no extent is left out.
std::string describe_extent(const Bounds& bounds);
/// "shell of 53,900 triangles and 27,349 nodes, 1.2 m x 800 mm".
std::string describe_size(const HostMesh& mesh);
/// "12 triangles and 3 lines", or "nothing".
std::string describe_members(const Group& group);

}  // namespace sprue
