#pragma once

#include "physics/flow/case.hpp"

namespace sprue::flow {

/// On the root alone: checks the case against the whole mesh.
void prepare(const Case& setup, const HostMesh& mesh, Log& log);

}  // namespace sprue::flow
