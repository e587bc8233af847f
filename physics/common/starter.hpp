#pragma once

// What the physics share in writing a first deck.

#include "core/geometry/ends.hpp"
#include "physics/common/physics.hpp"

namespace sprue {

/// A name as a key of YAML: in quotes, if it needs them.
std::string as_key(const std::string& name);

/// The groups that the ends need.
Starter starter_with(const std::vector<End>& ends);

/// A comment for each group of cells that is not the whole mesh, to be taken into use: "  # pad: `entry`".
std::string suggest_regions(const HostMesh& mesh, const std::string& entry);

/// The groups that the mesh names as an inlet and an outlet, or else a guess with these names.
std::array<End, 2> inlet_and_outlet(const HostMesh& mesh, const std::array<std::string, 2>& names);

}  // namespace sprue
