#pragma once

#include "physics/laminate/structure.hpp"

namespace sprue::laminate {

/// Turns a shell's cells over so that neighbours have the same side up, which is the side that their corners run
/// anticlockwise from. Each sheet keeps the side that most of its area has, unless a preform's `normal` picks one.
/// Where three sheets or more meet, the two that run straight on count as one. Returns the number of cells turned.
Index orient_shell(const Structure& structure, const PerShape<std::vector<Index>>& preform_of, HostMesh& mesh,
                   Log& log);

}  // namespace sprue::laminate
