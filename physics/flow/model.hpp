#pragma once

#include "physics/common/physics.hpp"

namespace sprue::flow {

/// Incompressible flow of a generalised Newtonian fluid, with or without its temperature.
Physics physics();

}  // namespace sprue::flow
