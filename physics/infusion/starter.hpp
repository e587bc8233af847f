#pragma once

#include "physics/common/physics.hpp"

namespace sprue::infusion {

Starter start_deck(const HostMesh& mesh);

}  // namespace sprue::infusion
