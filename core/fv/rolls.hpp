#pragma once

// Cells and faces, named for a checkpoint by their nodes.

#include "core/fv/mesh.hpp"

namespace sprue::fv {

Archive::Roll roll_of_cells(const Mesh& mesh);
Archive::Roll roll_of_boundary(const Mesh& mesh);

}  // namespace sprue::fv
