#pragma once

// Not for use outside this folder.

#include "core/domain/domain.hpp"
#include "core/fv/connectivity.hpp"
#include "core/fv/grid.hpp"

namespace sprue::fv {

/// Collective. The unit normal of a flat two-dimensional mesh, and 0 for a solid.
Vec3 plane_normal(const Domain& domain);

/// Collective. Areas, volumes and centroids.
Grid measure(const Domain& domain, const Layout& cells, const Connectivity& connectivity, const Vec3& plane);

}  // namespace sprue::fv
