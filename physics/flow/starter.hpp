#pragma once

#include "physics/common/physics.hpp"

namespace sprue::flow {

Starter start_deck(const HostMesh& mesh);

}  // namespace sprue::flow
