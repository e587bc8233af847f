#pragma once

// The case against the mesh, on the host.

#include "core/partition/cut.hpp"
#include "physics/infusion/case.hpp"

namespace sprue::infusion {

/// The preform of each cell, as its place in the case's list. A cell in two preforms, or in none, is an InputError.
PerShape<std::vector<Index>> assign_preforms(const Case& setup, const HostMesh& mesh, int dimension);

/// Checks names and preforms against the whole mesh, and flips the edges of strongly anisotropic shells.
void prepare(const Case& setup, HostMesh& mesh, Log& log);

/// Only the wet part of the mesh is work, so the ranks share out each band of distance from the gates.
Bands bands_around_gates(const Case& setup, const HostMesh& mesh);

}  // namespace sprue::infusion
