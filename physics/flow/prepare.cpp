#include "physics/flow/prepare.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/mesh/bounds.hpp"
#include "physics/common/labelled_mesh.hpp"

namespace sprue::flow {
namespace {

using Sides = std::vector<CellSide>;

std::vector<std::string> groups_holding_any(const HostMesh& mesh, const Sides& sides) {
  std::vector<std::string> names;
  for (const Group& group : mesh.groups) {
    const SideLabels labels = SideLabels::of_group(mesh, mesh.dimension(), group);
    if (std::any_of(sides.begin(), sides.end(), [&](CellSide side) { return labels(side) != none; }))
      names.push_back(group.names.front());
  }
  return names;
}

void refuse_unlisted(const Case& setup, const HostMesh& mesh, const Sides& sides) {
  if (sides.empty()) return;
  const std::vector<std::string> groups = groups_holding_any(mesh, sides);
  const std::string cause =
      fmt::format("no condition is given on {} of the boundary, such as the one at {}",
                  words::count(count_of(sides), "face"), words::position(centre_of(mesh, sides.front())));
  throw InputError(top_level(setup.place, "boundaries"), cause,
                   groups.empty()
                       ? "They are in no group of the mesh. Add 'default: {type: wall}', which takes all that are left."
                       : fmt::format("The mesh has them in {}. List {} under boundaries, or add 'default: {{type: "
                                     "wall}}' for all that are left.",
                                     words::list(groups), groups.size() == 1 ? "it" : "those"));
}

void refuse_empty_opening(const Boundary& boundary, const Sides& sides) {
  if (sides.empty() && (boundary.type == Boundary::Type::inlet || boundary.type == Boundary::Type::outlet))
    throw InputError(boundary.group.place, "the other boundaries leave no face for this one",
                     "Take it out, or take out the boundary whose faces it should have.");
}

void refuse_empty_zones(const Boundary& outlet, const HostMesh& mesh, const Sides& sides) {
  // A zone that only touches the outlet's rim holds no more than rounding error.
  constexpr double least_share = 1e-5;
  for (const Zone& zone : outlet.zones) {
    const auto is_in_zone = [&](CellSide side) { return share_in(zone, positions_of(mesh, side)) > least_share; };
    if (std::any_of(sides.begin(), sides.end(), is_in_zone)) continue;
    Bounds bounds;
    for (const CellSide side : sides)
      for (const Vec3& corner : positions_of(mesh, side)) bounds.include(corner);
    throw InputError(zone.place,
                     fmt::format("the zone covers none of '{}', which reaches from {} to {}", outlet.group.name,
                                 words::position(bounds.low), words::position(bounds.high)),
                     "Move it there. A position is in metres unless it carries a unit, whatever mesh.unit is.");
  }
}

void check_velocity(const Boundary& boundary, const HostMesh& mesh, const Sides& sides, Log& log) {
  if (!boundary.velocity) return;
  const Place place = place_within(boundary.group.place, "velocity");
  const VectorExpression& formula = *boundary.velocity;
  double top_speed = 0;
  double top_crossing = 0;
  Vec3 where;
  for (const CellSide side : sides) {
    const Vec3 centre = centre_of(mesh, side);
    const Vec3 velocity{formula[0](centre), formula[1](centre), formula[2](centre)};
    if (!std::isfinite(norm(velocity)))
      throw InputError(
          place, "the formula has no finite value at " + words::position(centre),
          "Look for a division by zero, or a root or power of a negative number. x, y and z are in metres.");
    top_speed = std::max(top_speed, norm(velocity));
    const double crossing = std::abs(dot(velocity, outward_normal_of(mesh, side)));
    if (crossing <= top_crossing) continue;
    top_crossing = crossing;
    where = centre;
  }
  if (boundary.type == Boundary::Type::wall && top_crossing > clear_crossing * top_speed)
    log.warn(fmt::format(
        "{} crosses the wall at {}, and only its part along the wall is used. If melt enters there, make it an inlet.",
        to_string(place), words::position(where)));
}

// The ways in and out of a piece of the mesh.
struct Openings {
  bool has_pressure = false;
  bool has_velocity = false;  // which may let melt out as well as in
  const Boundary* feed = nullptr;
};

void refuse_closed_pieces(const Case& setup, const HostMesh& mesh, const LabelledMesh& labelled) {
  std::vector<Openings> pieces(labelled.pieces.size());
  for (const OuterFace& face : labelled.outer_faces) {
    const Boundary& boundary = setup.boundaries[face.boundary];
    Openings& openings = pieces[face.piece];
    if (boundary.pressure) openings.has_pressure = true;
    if (boundary.velocity && boundary.type == Boundary::Type::inlet) openings.has_velocity = true;
    if (boundary.flow_rate) openings.feed = &boundary;
  }
  for (Index piece = 0; piece < count_of(pieces); ++piece) {
    const Openings& openings = pieces[piece];
    if (openings.has_pressure) continue;
    if (openings.feed != nullptr && !openings.has_velocity)
      throw InputError(
          openings.feed->group.place,
          fmt::format("this inflow has no way out: {} has no outlet", name_of_piece(mesh, labelled, piece)),
          "Give the boundary where the melt leaves 'type: outlet'.");
    if (pieces.size() > 1)
      throw InputError(top_level(setup.place, "boundaries"),
                       fmt::format("nothing sets the pressure in {}, one of {}", name_of_piece(mesh, labelled, piece),
                                   words::count(count_of(pieces), "separate piece")),
                       "Give that piece an outlet, join it to the rest, or take it out of the mesh.");
  }
}

}  // namespace

void prepare(const Case& setup, const HostMesh& mesh, Log& log) {
  const LabelledMesh labelled = label_mesh(mesh, setup.groups(), setup.place, log);
  std::vector<Sides> sides(setup.boundaries.size());
  Sides unlisted;
  for (const OuterFace& face : labelled.outer_faces)
    (face.boundary == none ? unlisted : sides[face.boundary]).push_back(face.side);
  refuse_unlisted(setup, mesh, unlisted);

  std::vector<ThermalCondition> conditions(setup.boundaries.size());
  for (std::size_t b = 0; b < setup.boundaries.size(); ++b) {
    const Boundary& boundary = setup.boundaries[b];
    refuse_empty_opening(boundary, sides[b]);
    refuse_empty_zones(boundary, mesh, sides[b]);
    check_velocity(boundary, mesh, sides[b], log);
    conditions[b] = boundary.thermal;
  }
  refuse_closed_pieces(setup, mesh, labelled);
  if (setup.fluid.thermal && !setup.time) refuse_floating_temperature(mesh, labelled, conditions, setup.place);
}

}  // namespace sprue::flow
