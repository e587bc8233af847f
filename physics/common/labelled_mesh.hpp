#pragma once

// A whole mesh seen through a deck's groups, with the checks that flow and heat share.

#include <optional>
#include <string>
#include <vector>

#include "core/base/log.hpp"
#include "core/mesh/labels.hpp"
#include "physics/common/thermal.hpp"

namespace sprue {

struct OuterFace {
  CellSide side;
  Index boundary = none;  ///< its label, where `default` has taken the rest
  Index piece = none;
};

struct LabelledMesh {
  PerCell<Index> regions;  ///< `none` for a cell that no region has
  std::vector<OuterFace> outer_faces = {};
  std::vector<std::array<CellSide, 2>> region_borders = {};  ///< the faces between two regions, from either side
  std::vector<Element> pieces = {};       ///< a cell of each set of cells that hang together by their faces
  std::optional<Vec3> plane_normal = {};  ///< of a two-dimensional mesh
};

/// It refuses a mesh that finite volumes cannot use, and groups that are unknown, overlap or are of the wrong kind.
/// `deck` is the place for faults of the mesh itself.
LabelledMesh label_mesh(const HostMesh& mesh, const LabelledGroups& groups, const Place& deck, Log& log);

/// "the mesh", or where there are several pieces "the piece of the mesh with triangle 7 at ...".
std::string name_of_piece(const HostMesh& mesh, const LabelledMesh& labelled, Index piece);

/// A key at the top of the deck.
inline Place top_level(const Place& deck, const std::string& key) { return {deck.file, 0, key}; }

/// Refuses a piece whose steady temperature nothing determines. `conditions` has one for each boundary.
void refuse_floating_temperature(const HostMesh& mesh, const LabelledMesh& labelled,
                                 const std::vector<ThermalCondition>& conditions, const Place& deck);

/// A velocity clearly crosses a face if more than this share of it is normal. Less may come from the facets of a curve.
inline constexpr double clear_crossing = 0.3;

}  // namespace sprue
