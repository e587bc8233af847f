#pragma once

#include "core/fem/graph.hpp"
#include "physics/laminate/compaction.hpp"
#include "physics/laminate/fabrics.hpp"

namespace sprue::laminate {

/// What each node of a shell has of the dry laminate, ghosts included. Means are weighted by the lumped area.
struct Surface {
  Out<double> area;       ///< m^2
  Out<double> thickness;  ///< m
  Out<SoftShare> soft;    ///< one for each of `soft_materials`, side by side
  /// With layers: the unit normal, and the height of each layer's top over the mould, side by side. m
  Out<Vec3> normals;
  Out<double> heights;
};

/// Collective. `fabrics` has an entry for each block.
Surface measure_surface(const Structure& structure, const Domain& domain, const fem::NodeGraph& graph,
                        const std::vector<Fabrics>& fabrics);

}  // namespace sprue::laminate
