#pragma once

// A guess at where a part begins and ends, for a first deck.

#include <optional>
#include <string>

#include "core/geometry/measures.hpp"

namespace sprue {

struct End {
  std::string name;
  std::string selector;  ///< as a deck would write it; empty if the mesh has the group
  double measure = 0;    ///< of its faces or edges
};

/// A group of the mesh that has one of `hints` in its name and, if `is_boundary`, is made of faces of its cells.
std::optional<End> named_end(const HostMesh& mesh, const std::vector<std::string>& hints, bool is_boundary);

/// Two opposite ends of the boundary, the larger first. They get these names, unless the mesh has taken them.
std::array<End, 2> guess_ends(const HostMesh& mesh, const std::array<std::string, 2>& names);

}  // namespace sprue
