#pragma once

#include "physics/heat/case.hpp"

namespace sprue::heat {

/// On the root alone: checks the case against the whole mesh.
void prepare(const Case& setup, const HostMesh& mesh, Log& log);

}  // namespace sprue::heat
