#pragma once

// Gates, vents and sensors that are given by position, against the mesh.

#include "core/geometry/needs.hpp"
#include "core/results/results.hpp"
#include "physics/infusion/case.hpp"

namespace sprue {
class Domain;
}

namespace sprue::infusion {

std::vector<MeshNeeds::Spot> spots_of(const Case& setup);

/// Collective. The case, with all that asks for it moved to the closest point of the part. It says how far.
Case snapped(Case setup, const Domain& domain, Log& log);
void report_snaps(const Case& setup, Results& results);

/// Collective. Warns of each gate whose nodes do not make up the ball that it asks for.
void warn_of_coarse_gates(const Case& setup, const Domain& domain, Log& log);

}  // namespace sprue::infusion
