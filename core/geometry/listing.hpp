#pragma once

// What there is in a mesh, for people.

#include <string>

#include "core/geometry/gaps.hpp"

namespace sprue {

/// "12.57 mm² centred on (0, 0, 0.016) m".
std::string describe(const Extent& extent);
/// "3.1 cells across 1 mm, at (0, 0, 0.02) m".
std::string describe(const Gap& gap);

/// A line for each name and its text, with the texts aligned.
std::vector<std::string> aligned(const std::vector<std::array<std::string, 2>>& rows);
/// A line for each group: its names, members, size and centre. Those of CAD entities may be left out.
std::vector<std::string> list_groups(const HostMesh& mesh, bool with_entities);

}  // namespace sprue
