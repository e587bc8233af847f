#pragma once

#include "physics/common/physics.hpp"

namespace sprue::heat {

/// Conduction in several regions, of which some may move.
Physics physics();

}  // namespace sprue::heat
