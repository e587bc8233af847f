#pragma once

#include "core/fem/locate.hpp"

namespace sprue {

/// Collective. The point of the mesh that a sensor or probe at `position` reads. One that is further off the mesh
/// than half a cell is an InputError at `place`, whose fix ends in `other_fix`.
fem::Location place_probe(const Domain& domain, const Vec3& position, const Place& place,
                          const std::string& other_fix = "");

}  // namespace sprue
