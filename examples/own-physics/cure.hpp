#pragma once

#include "physics/common/physics.hpp"

namespace cure {

/// A thermoset at a given temperature: d(cure)/dt = rate exp(-activation / T) (1 - cure)^order.
sprue::Physics physics();

}  // namespace cure
