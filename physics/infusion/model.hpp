#pragma once

#include "physics/common/physics.hpp"

namespace sprue::infusion {

/// Resin filling a fibre preform. docs/infusion.md has the method.
Physics physics();

}  // namespace sprue::infusion
