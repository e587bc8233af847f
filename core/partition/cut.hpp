#pragma once

#include <vector>

#include "core/mesh/host_mesh.hpp"
#include "core/partition/bands.hpp"

namespace sprue {

/// A rank for each cell, such that the borders are short. Each rank gets its share of the cells; those sum to 1.
PerShape<std::vector<int>> cut_mesh(const HostMesh& mesh, const Bands& bands, const std::vector<double>& shares);

}  // namespace sprue
