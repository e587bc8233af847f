#pragma once

// How fine Gmsh is to mesh a geometry, and where. What the deck does not say is measured on a coarse draft.

#include "core/geometry/needs.hpp"
#include "io/mesh/formats.hpp"
#include "io/mesh/mesh_keys.hpp"

namespace sprue::io {

/// Sets the request's sizes, from the deck's `mesh` and from what its case needs.
void plan_sizes(const Entry& mesh, const MeshNeeds& needs, MeshRequest& request, Log& log);

}  // namespace sprue::io
