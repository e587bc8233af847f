#pragma once

#include "physics/laminate/edges.hpp"
#include "physics/laminate/structure.hpp"

namespace sprue::laminate {

/// Adds the chain of edges that follows a channel's path best, as the group `channel.lines()`. A line's tag, which
/// outlasts cutting and refining, is the place of the path's segment that it stands for.
/// Refuses a path that leaves the part.
void add_route(const Channel& channel, const Edges& edges, HostMesh& mesh);

}  // namespace sprue::laminate
