#include "physics/heat/prepare.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/mesh/description.hpp"
#include "core/mesh/groups.hpp"
#include "physics/common/labelled_mesh.hpp"

namespace sprue::heat {
namespace {

Place velocity_place(const Region& region) { return place_within(region.group.place, "velocity"); }

void refuse_bare_cells(const Case& setup, const HostMesh& mesh, const LabelledMesh& labelled) {
  for_each_cell(mesh, [&](Element cell) {
    if (labelled.regions[cell] != none) return;
    std::vector<std::string> groups;
    for (const Group& group : mesh.groups)
      if (contains(group, cell)) groups.push_back(group.names.front());
    throw InputError(top_level(setup.place, "regions"), name_and_position(mesh, cell) + " is in no region",
                     groups.empty()
                         ? "Add the region 'default', which takes every cell that no other has."
                         : fmt::format("Add a region for its group, {}, or the region 'default' for all that are left.",
                                       words::list(groups, "or")));
  });
}

void refuse_motion_out_of_plane(const Region& region, const Vec3& normal) {
  if (std::abs(dot(region.velocity, normal)) > 1e-3 * norm(region.velocity))
    throw InputError(
        velocity_place(region), "the mesh is flat, and the velocity points out of its plane",
        "Give a velocity in the plane, or mesh the volume. To follow a cross-section along the line, leave "
        "the velocity out and make the run transient.");
}

void refuse_unknown_inflow(const Case& setup, const HostMesh& mesh, const LabelledMesh& labelled) {
  for (const OuterFace& face : labelled.outer_faces) {
    const Region& region = setup.regions[labelled.regions[face.side.cell()]];
    const double speed = norm(region.velocity);
    if (speed == 0 || dot(region.velocity, outward_normal_of(mesh, face.side)) >= -clear_crossing * speed) continue;
    const Boundary* boundary = face.boundary == none ? nullptr : &setup.boundaries[face.boundary];
    if (boundary != nullptr && boundary->condition.kind == ThermalCondition::Kind::temperature) continue;
    const std::string enters = fmt::format("the material of '{}' enters at {}", region.group.name,
                                           words::position(centre_of(mesh, face.side)));
    if (boundary != nullptr && boundary->is_outlet)
      throw InputError(boundary->group.place, enters + ", through this outlet",
                       "Reverse the velocity, or give this boundary a temperature and make the other end the outlet.");
    throw InputError(boundary != nullptr ? boundary->group.place : velocity_place(region),
                     enters + ", where no temperature is given",
                     "Give the boundary there a temperature, or check the direction of the velocity.");
  }
}

void refuse_lost_material(const Case& setup, const HostMesh& mesh, const LabelledMesh& labelled) {
  const auto mass_flux = [](const Region& region) { return region.material.density * region.velocity; };
  for (const auto& [side, other_side] : labelled.region_borders) {
    const Region* faster = &setup.regions[labelled.regions[side.cell()]];
    const Region* slower = &setup.regions[labelled.regions[other_side.cell()]];
    if (norm(mass_flux(*faster)) < norm(mass_flux(*slower))) std::swap(faster, slower);
    const double lost = std::abs(dot(mass_flux(*faster) - mass_flux(*slower), outward_normal_of(mesh, side)));
    if (lost > clear_crossing * norm(mass_flux(*faster)))
      throw InputError(velocity_place(*faster),
                       fmt::format("at {} the material of '{}' crosses the border with '{}', which {}",
                                   words::position(centre_of(mesh, side)), faster->group.name, slower->group.name,
                                   norm(slower->velocity) == 0 ? "stands still" : "does not carry the same mass on"),
                       "Let it slide along that border, or give both regions the same velocity and density.");
  }
}

}  // namespace

void prepare(const Case& setup, const HostMesh& mesh, Log& log) {
  const LabelledMesh labelled = label_mesh(mesh, setup.groups(), setup.place, log);
  refuse_bare_cells(setup, mesh, labelled);
  if (labelled.plane_normal)
    for (const Region& region : setup.regions) refuse_motion_out_of_plane(region, *labelled.plane_normal);
  refuse_lost_material(setup, mesh, labelled);
  refuse_unknown_inflow(setup, mesh, labelled);
  if (setup.time) return;
  std::vector<ThermalCondition> conditions(setup.boundaries.size());
  std::transform(setup.boundaries.begin(), setup.boundaries.end(), conditions.begin(),
                 [](const Boundary& boundary) { return boundary.condition; });
  refuse_floating_temperature(mesh, labelled, conditions, setup.place);
}

}  // namespace sprue::heat
