#pragma once

#include "core/mesh/host_mesh.hpp"

namespace sprue {

/// Makes elements use one node for all that lie within `tolerance` (m) of it, and returns how many nodes that frees.
/// They stay in the mesh until it is tidied. A tolerance that would swallow an edge of a cell is refused at `asked_at`.
Index merge_nodes(HostMesh& mesh, double tolerance, const Place& asked_at);

/// How many nodes lie within `tolerance` (m) of an earlier one.
Index count_coincident_nodes(const HostMesh& mesh, double tolerance);

}  // namespace sprue
