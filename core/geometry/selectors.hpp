#pragma once

// Groups that a deck makes by position.

#include <cstdint>
#include <optional>

#include "core/base/log.hpp"
#include "core/geometry/measures.hpp"

namespace sprue {

/// A plane at right angles to an axis.
struct Plane {
  enum class Level : std::uint8_t { coordinate, min, max };

  int axis = 0;
  Level level = Level::coordinate;
  double coordinate = 0;  ///< m
};

struct Selector {
  enum class Kind : std::uint8_t { plane, box, face_at, edge_at, solid_at, edge_between };

  Kind kind = Kind::plane;
  Place place = {};
  Plane plane = {};
  std::vector<Vec3> points = {};  ///< of all other kinds
};

/// It holds all that any of its selectors finds.
struct PlacedGroup {
  GroupName name;
  std::vector<Selector> selectors;
};

/// Those of `sides` that lie in a plane.
std::vector<CellSide> sides_in(const HostMesh& mesh, const std::vector<CellSide>& sides, const Plane& plane);

/// The dimension of the CAD entity that a group is named for, as "face_3" is.
std::optional<int> entity_dimension(const Group& group);

/// Adds the groups to a tidy mesh. If it `has_entities`, faces, edges and solids are its groups of those names, and
/// otherwise they are found from its shape. A selector that finds nothing is an InputError.
void add_placed_groups(HostMesh& mesh, const std::vector<PlacedGroup>& groups, bool has_entities, Log& log);

}  // namespace sprue
