#pragma once

#include "core/geometry/selectors.hpp"
#include "core/input/entry.hpp"

namespace sprue::io {

/// The deck's `mesh` key.
Key mesh_key();

/// Of `mesh.groups`.
std::vector<PlacedGroup> read_placed_groups(const Entry& groups);

}  // namespace sprue::io
