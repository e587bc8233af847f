#pragma once

// The case against the mesh, on the host.

#include "core/partition/cut.hpp"
#include "physics/infusion/case.hpp"

namespace sprue::infusion {

/// Checks the case against the whole mesh, and suits the mesh to the laminate.
void prepare(const Case& setup, HostMesh& mesh, Log& log);

/// Only the wet part of the mesh is work, so the ranks share out each band of distance from the gates.
Bands bands_around_gates(const Case& setup, const HostMesh& mesh);

}  // namespace sprue::infusion
