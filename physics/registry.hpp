#pragma once

#include <vector>

#include "physics/common/physics.hpp"

namespace sprue {

/// Every physics of this build.
std::vector<Physics> all_physics();

}  // namespace sprue
