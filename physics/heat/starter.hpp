#pragma once

#include "physics/common/physics.hpp"

namespace sprue::heat {

Starter start_deck(const HostMesh& mesh);

}  // namespace sprue::heat
