#include "physics/laminate/prepare.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/base/files.hpp"
#include "core/base/words.hpp"
#include "core/mesh/bounds.hpp"
#include "core/mesh/elements.hpp"
#include "physics/laminate/direction_file.hpp"
#include "physics/laminate/flip_edges.hpp"
#include "physics/laminate/orient.hpp"
#include "physics/laminate/route.hpp"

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

// Whether it matters which side of a shell is up.
bool has_sides(const Structure& structure) {
  for (const Preform& preform : structure.preforms)
    for (const Ply& ply : preform.plies)
      if (ply.angle != 0) return true;
  return structure.layer_count() > 0;
}

void check_on_shell(const Structure& structure, const Preform& preform, const HostMesh& mesh, Log& log) {
  double thickness = 0;
  for (const Ply& ply : preform.plies) {
    if (!ply.thickness)
      throw InputError(preform.group.place, "the mesh is a shell, and the preform has no thickness",
                       "Add one, such as thickness: 3 mm.");
    if (ply.thickness->is_constant()) thickness += (*ply.thickness)({});
    if (structure.layer_count() > 0 && ply.material.permeability.size() == 2)
      throw InputError(ply.material.where("permeability"),
                       "the shell is resolved in layers, and the permeability through the thickness is missing",
                       "Give [K1, K2, K3], or one value for all three.");
  }
  if (thickness >= 1 || (thickness > 0 && thickness > bounds_of(mesh.points).longest_side()))
    log.warn(fmt::format("{} is {}, which is thick for a shell. A bare number is in metres, whatever mesh.unit is.",
                         to_string(preform.where(preform.is_layup ? "layup" : "thickness")), words::length(thickness)));
  if (preform.normal && !has_sides(structure))
    log.notice(to_string(preform.where("normal")) +
               " is not used: on a shell it picks the up side, which matters only to angles and layers.");
}

void check_in_solid(const Preform& preform, Log& log) {
  if (preform.is_layup)
    throw InputError(preform.where("layup"), "the mesh is a solid, and a layup needs a shell",
                     "Mesh the mould's surface and add layers, or give each ply's volume a preform of its own.");
  if (preform.layers > 0)
    throw InputError(preform.where("layers"), "the mesh is a solid already", "Remove layers, or mesh only a surface.");
  const Ply& ply = preform.plies.front();
  if (ply.material.permeability.size() == 2)
    throw InputError(preform.where("permeability"),
                     "the mesh is a solid, and the permeability through the thickness is missing",
                     "Give [K1, K2, K3], or one value for all three.");
  if (ply.thickness)
    log.warn(to_string(preform.where("thickness")) + " is not used: the mesh is a solid, and has its own.");
  const auto [k1, k2, k3] = ply.material.principal();
  if (k1 == k2 || k2 == k3 || !preform.direction.is_fixed()) return;
  const double lean = std::abs(dot(preform.direction.fixed, preform.normal_or_z()));
  if (lean > 0.999)
    throw InputError(preform.where("direction"), "the direction of K1 is the normal, along which K3 lies",
                     "Give a direction in the plane of the fabric, or another normal.");
  if (lean > 0.01)
    log.warn(to_string(preform.where("direction")) +
             " is not at right angles to the normal, and is projected so that it is.");
}

void check_bag(const Structure& structure, const HostMesh& mesh) {
  if (!structure.bag) return;
  if (mesh.dimension() != 2)
    throw InputError(structure.bag->place, "the mesh is a solid, and only a shell can give way under a bag",
                     "Remove bag and compaction, or mesh the mould's surface.");
  if (structure.layer_count() > 0)
    throw InputError(structure.bag->place, "a shell that is resolved in layers cannot give way under a bag",
                     "Remove layers, or bag and compaction.");
}

void check_direction_file(const Structure& structure, Index p, const PerShape<std::vector<Index>>& assigned,
                          const HostMesh& mesh) {
  const std::string& file = structure.preforms[p].direction.file;
  if (file.empty()) return;
  const Place place = structure.preforms[p].where("direction.file");
  const CellDirections directions = parse_directions(read_file(file, place), file);
  for_each_cell(mesh, [&](Element cell) {
    if (assigned[cell.shape][cell.index] == p && directions.count(mesh.blocks[cell.shape].tags[cell.index]) == 0)
      throw InputError(place, fmt::format("{} has no row for {}", file, name_cell(mesh, cell.shape, cell.index)),
                       "Give a row for each cell of the preform, by its number in the mesh file.");
  });
}

void check_lines(const Structure& structure, const HostMesh& mesh) {
  std::optional<Edges> edges;
  const auto check = [&](const GroupName& name, const char* user) {
    (edges ? *edges : edges.emplace(mesh)).check_lines(name, user);
  };
  for (const Preform& preform : structure.preforms)
    if (const std::optional<GroupName>& along = preform.direction.along) check(*along, "A direction");
  for (const Channel& channel : structure.channels)
    if (channel.path.empty()) check(channel.name, "A channel");
}

void check_section(const Channel& channel, const HostMesh& mesh, Log& log) {
  if (channel.width > 0 && channel.height == 0 && mesh.dimension() != 2)
    throw InputError(channel.name.place, "the mesh is a solid, so the gap cannot take its height from a thickness",
                     "Add one, such as height: 3 mm.");
  if (const double size = std::max({channel.diameter, channel.width, channel.height}); size >= 0.2)
    log.warn(
        fmt::format("{} is {} across, which is wide for a channel. A bare number is in metres, whatever "
                    "mesh.unit is.",
                    to_string(channel.name.place), words::length(size)));
}

void improve_shell(const Structure& structure, const PerShape<std::vector<Index>>& assigned, HostMesh& mesh, Log& log) {
  if (const Index turned = has_sides(structure) ? orient_shell(structure, assigned, mesh, log) : 0; turned > 0)
    log.notice(
        fmt::format("To give the shell one up side, {} turned over.", words::count(turned, "cell was", "cells were")));
  if (const Index flips = flip_edges(mesh, structure.preforms, assigned[Shape::triangle]); flips > 0)
    log.notice(fmt::format("The triangles were turned to suit the fabric's anisotropy, by {}.",
                           words::count(flips, "edge flip")));
}

void add_routes(const Structure& structure, HostMesh& mesh) {
  std::optional<Edges> edges;
  for (const Channel& channel : structure.channels)
    if (!channel.path.empty()) add_route(channel, edges ? *edges : edges.emplace(mesh), mesh);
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
      check_on_shell(structure, preform, mesh, log);
    else
      check_in_solid(preform, log);
  }
  check_bag(structure, mesh);
  check_lines(structure, mesh);
  for (const Channel& channel : structure.channels) check_section(channel, mesh, log);
  const PerShape<std::vector<Index>> assigned = assign_preforms(structure, mesh, mesh.dimension());
  for (Index p = 0; p < count_of(structure.preforms); ++p) check_direction_file(structure, p, assigned, mesh);

  if (mesh.dimension() == 2) improve_shell(structure, assigned, mesh, log);
  add_routes(structure, mesh);
}

}  // namespace sprue::laminate
