#pragma once

#include <vector>

#include "physics/laminate/structure.hpp"

namespace sprue::laminate {

/// Where K1 / K2 of the summed plies is above 10, ordinary triangles couple nodes with the wrong sign, and the front
/// goes astray by several per cent. This makes the flat parts of such preforms Delaunay in the metric of the inverse
/// permeability, which cures it. Nodes, groups and their borders stay as they are. Returns the number of flips.
Index flip_edges(HostMesh& mesh, const std::vector<Preform>& preforms, const std::vector<Index>& preform_of_triangle);

}  // namespace sprue::laminate
