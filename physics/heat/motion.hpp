#pragma once

#include "core/fv/mesh.hpp"
#include "physics/heat/case.hpp"

namespace sprue::heat {

/// Collective. The mass that the regions' velocities take through each face, kg/s. None passes a wall that the material
/// slides along, even where its facets lean a little.
Out<double> mass_flows(const Case& setup, const fv::Mesh& mesh);

}  // namespace sprue::heat
