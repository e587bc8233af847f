#pragma once

#include <array>

#include "core/mesh/host_mesh.hpp"

namespace sprue {

/// A box from the origin, of hexahedra, or of quadrilaterals in the xy plane if `cells[2]` is 0.
/// Its groups are box, xmin, xmax, ymin, ymax and, for a solid, zmin and zmax.
HostMesh make_box(const Vec3& size, const std::array<Index, 3>& cells);

}  // namespace sprue
