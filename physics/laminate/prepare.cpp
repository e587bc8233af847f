#include "physics/laminate/prepare.hpp"

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/mesh/bounds.hpp"
#include "physics/laminate/flip_edges.hpp"

namespace sprue::laminate {
namespace {

std::string name_cell(const HostMesh& mesh, Shape shape, Index cell) {
  return fmt::format("cell {} at {}", mesh.blocks[shape].tags[cell], words::position(mesh.centre(shape, cell)));
}

[[noreturn]] void refuse_bare_cell(const Structure& structure, const HostMesh& mesh, Shape shape, Index cell) {
  std::vector<std::string> groups;
  for (const Group& group : mesh.groups)
    if (std::binary_search(group.members[shape].begin(), group.members[shape].end(), cell))
      groups.push_back(group.names.front());
  const Place& first = structure.preforms.front().group.place;
  throw InputError({first.file, first.line, "preforms"}, name_cell(mesh, shape, cell) + " is in no preform",
                   groups.empty()
                       ? "Add the preform 'default', which takes every cell that no other has."
                       : fmt::format("Add a preform for its group, {}, or the preform 'default' for all that are left.",
                                     words::list(groups, "or")));
}

void check_group(const Preform& preform, const HostMesh& mesh) {
  if (preform.group.name == default_preform) return;
  const Group& group = find_group(mesh, preform.group);
  for (const Shape shape : mesh.cell_shapes())
    if (!group.members[shape].empty()) return;
  throw InputError(preform.group.place, fmt::format("the group '{}' holds no cells", preform.group.name),
                   fmt::format("A preform lies on a group of {}.", mesh.dimension() == 2 ? "surfaces" : "volumes"));
}

void check_on_shell(const Preform& preform, const HostMesh& mesh, Log& log) {
  if (!preform.thickness)
    throw InputError(preform.group.place, "the mesh is a shell, and the preform has no thickness",
                     "Add one, such as thickness: 3 mm.");
  const double thickness = preform.thickness->is_constant() ? (*preform.thickness)({}) : 0;
  if (thickness >= 1 || (thickness > 0 && thickness > bounds_of(mesh.points).longest_side()))
    log.warn(fmt::format("{} is {}, which is thick for a shell. A bare number is in metres, whatever mesh.unit is.",
                         to_string(preform.where("thickness")), words::length(thickness)));
  if (preform.normal)
    log.notice(to_string(preform.where("normal")) + " is not used: a shell's cells have their own normals.");
}

void check_in_solid(const Preform& preform, Log& log) {
  if (preform.permeability.size() == 2)
    throw InputError(preform.where("permeability"),
                     "the mesh is a solid, and the permeability through the thickness is missing",
                     "Give [K1, K2, K3], or one value for all three.");
  if (preform.thickness)
    log.warn(to_string(preform.where("thickness")) + " is not used: the mesh is a solid, and has its own.");
  const auto [k1, k2, k3] = preform.principal();
  if (k1 == k2 || k2 == k3) return;
  const double lean = std::abs(dot(preform.direction, preform.normal_or_z()));
  if (lean > 0.999)
    throw InputError(preform.where("direction"), "the direction of K1 is the normal, along which K3 lies",
                     "Give a direction in the plane of the fabric, or another normal.");
  if (lean > 0.01)
    log.warn(to_string(preform.where("direction")) +
             " is not at right angles to the normal, and is projected so that it is.");
}

}  // namespace

PerShape<std::vector<Index>> assign_preforms(const Structure& structure, const HostMesh& mesh, int dimension) {
  const std::vector<Shape> shapes = shapes_of_dimension(dimension);
  PerShape<std::vector<Index>> assigned;
  for (const Shape shape : shapes) assigned[shape].assign(mesh.blocks[shape].size(), none);
  Index fallback = none;
  for (Index p = 0; p < count_of(structure.preforms); ++p) {
    const GroupName& name = structure.preforms[p].group;
    if (name.name == default_preform) {
      fallback = p;
      continue;
    }
    const Group& group = find_group_or_empty(mesh, name);
    for (const Shape shape : shapes)
      for (const Index cell : group.members[shape]) {
        const Index other = std::exchange(assigned[shape][cell], p);
        if (other != none)
          throw InputError(
              name.place,
              fmt::format("{} is in both the preforms '{}' and '{}'", name_cell(mesh, shape, cell),
                          structure.preforms[other].group.name, name.name),
              "A cell has one fabric. If one group holds the other, call the larger one's preform 'default'.");
      }
  }
  for (const Shape shape : shapes)
    for (Index cell = 0; cell < count_of(assigned[shape]); ++cell) {
      if (assigned[shape][cell] != none) continue;
      if (fallback == none) refuse_bare_cell(structure, mesh, shape, cell);
      assigned[shape][cell] = fallback;
    }
  return assigned;
}

void prepare(const Structure& structure, HostMesh& mesh, Log& log) {
  for (const Preform& preform : structure.preforms) {
    check_group(preform, mesh);
    if (mesh.dimension() == 2)
      check_on_shell(preform, mesh, log);
    else
      check_in_solid(preform, log);
  }
  const PerShape<std::vector<Index>> assigned = assign_preforms(structure, mesh, mesh.dimension());
  if (mesh.dimension() != 2) return;
  if (const Index flips = flip_edges(mesh, structure.preforms, assigned[Shape::triangle]); flips > 0)
    log.notice(fmt::format("The triangles were turned to suit the fabric's anisotropy, by {}.",
                           words::count(flips, "edge flip")));
}

}  // namespace sprue::laminate
