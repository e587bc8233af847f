#pragma once

#include "physics/laminate/structure.hpp"

namespace sprue::laminate {

/// The preform of each cell, as its place in the case's list. A cell in two preforms, or in none, is an InputError.
PerShape<std::vector<Index>> assign_preforms(const Structure& structure, const HostMesh& mesh, int dimension);

/// On the root alone: checks the structure against the whole mesh. Gives a shell one up side where that matters, flips
/// the edges of strongly anisotropic shells, and adds a group of lines for each channel that has a path.
void prepare(const Structure& structure, HostMesh& mesh, Log& log);

}  // namespace sprue::laminate
