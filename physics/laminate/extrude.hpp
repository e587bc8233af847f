#pragma once

#include "core/partition/part.hpp"
#include "physics/laminate/structure.hpp"

namespace sprue::laminate {

/// Collective. Refuses layers that surely will not fit in the memory.
void check_room_for_layers(const Structure& structure, const Part& shell, const Communicator& comm);

/// One rank's Part of a shell as `layers` solid cells. Node n becomes the column from n * (layers + 1) up, on the same
/// rank, and groups reach through the whole thickness. Each node has a unit normal, and the heights of its layers' tops
/// side by side, in m.
Part extrude(const Part& shell, int layers, const std::vector<Vec3>& normals, const std::vector<double>& heights);

}  // namespace sprue::laminate
