#pragma once

// One rank's pictures, at the mesh's own resolution. A point's row is its node, and an element's is its cell's place
// in a CellField. The tables are left empty.

#include <vector>

#include "core/mesh/sides.hpp"
#include "core/partition/part.hpp"
#include "io/report/picture.hpp"

namespace sprue::report {

/// Of these faces of the part's cells, ghosts' included.
Picture portray_faces(const Part& part, const std::vector<CellSide>& faces);

/// Of all the cells of a solid, whose surface is `outer`.
Picture portray_solid(const Part& part, const std::vector<CellSide>& outer);

Picture portray_shell(const Part& part);

}  // namespace sprue::report
