#include "physics/infusion/prepare.hpp"

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/mesh/bounds.hpp"
#include "physics/infusion/flip_edges.hpp"

namespace sprue::infusion {
namespace {

std::string name_cell(const HostMesh& mesh, Shape shape, Index cell) {
  return fmt::format("cell {} at {}", mesh.blocks[shape].tags[cell], words::position(mesh.centre(shape, cell)));
}

[[noreturn]] void refuse_bare_cell(const Case& setup, const HostMesh& mesh, Shape shape, Index cell) {
  std::vector<std::string> groups;
  for (const Group& group : mesh.groups)
    if (std::binary_search(group.members[shape].begin(), group.members[shape].end(), cell))
      groups.push_back(group.names.front());
  const Place& first = setup.preforms.front().group.place;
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

void check_site(const Site& site, const HostMesh& mesh) {
  if (!site.ball) find_group(mesh, site.name);
}

// A few points of each gate stand for it.
std::vector<Vec3> gate_samples(const Case& setup, const HostMesh& mesh) {
  constexpr std::size_t samples_a_gate = 16;
  std::vector<Vec3> samples;
  for (const Gate& gate : setup.gates) {
    if (gate.open && gate.open->time != 0.0) continue;
    if (gate.site.ball) {
      samples.push_back(gate.site.ball->centre);
      continue;
    }
    const std::vector<Index> nodes = nodes_of(mesh, find_group(mesh, gate.site.name));
    for (std::size_t k = 0; k < nodes.size(); k += nodes.size() / samples_a_gate + 1)
      samples.push_back(mesh.points[nodes[k]]);
  }
  return samples;
}

}  // namespace

PerShape<std::vector<Index>> assign_preforms(const Case& setup, const HostMesh& mesh, int dimension) {
  const std::vector<Shape> shapes = shapes_of_dimension(dimension);
  PerShape<std::vector<Index>> assigned;
  for (const Shape shape : shapes) assigned[shape].assign(mesh.blocks[shape].size(), none);
  Index fallback = none;
  for (Index p = 0; p < count_of(setup.preforms); ++p) {
    const GroupName& name = setup.preforms[p].group;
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
                          setup.preforms[other].group.name, name.name),
              "A cell has one fabric. If one group holds the other, call the larger one's preform 'default'.");
      }
  }
  for (const Shape shape : shapes)
    for (Index cell = 0; cell < count_of(assigned[shape]); ++cell) {
      if (assigned[shape][cell] != none) continue;
      if (fallback == none) refuse_bare_cell(setup, mesh, shape, cell);
      assigned[shape][cell] = fallback;
    }
  return assigned;
}

void prepare(const Case& setup, HostMesh& mesh, Log& log) {
  for (const Preform& preform : setup.preforms) {
    check_group(preform, mesh);
    if (mesh.dimension() == 2)
      check_on_shell(preform, mesh, log);
    else
      check_in_solid(preform, log);
  }
  for (const Gate& gate : setup.gates) check_site(gate.site, mesh);
  for (const Site& vent : setup.vents) check_site(vent, mesh);
  const PerShape<std::vector<Index>> assigned = assign_preforms(setup, mesh, mesh.dimension());
  if (mesh.dimension() != 2) return;
  if (const Index flips = flip_edges(mesh, setup.preforms, assigned[Shape::triangle]); flips > 0)
    log.notice(fmt::format("The triangles were turned to suit the fabric's anisotropy, by {}.",
                           words::count(flips, "edge flip")));
}

Bands bands_around_gates(const Case& setup, const HostMesh& mesh) {
  const std::vector<Vec3> samples = gate_samples(setup, mesh);
  if (samples.empty()) return {};
  std::vector<std::tuple<double, Shape, Index>> by_distance;
  Bands bands{4, {}};
  for (const Shape shape : mesh.cell_shapes()) {
    bands.of_cell[shape].resize(mesh.blocks[shape].size());
    for (Index cell = 0; cell < mesh.blocks[shape].size(); ++cell) {
      const Vec3 centre = mesh.centre(shape, cell);
      double squared = std::numeric_limits<double>::max();
      for (const Vec3& sample : samples) squared = std::min(squared, dot(centre - sample, centre - sample));
      by_distance.emplace_back(squared, shape, cell);
    }
  }
  std::sort(by_distance.begin(), by_distance.end());
  for (std::size_t k = 0; k < by_distance.size(); ++k) {
    const auto& [squared, shape, cell] = by_distance[k];
    bands.of_cell[shape][cell] = static_cast<int>(k * bands.count / by_distance.size());
  }
  return bands;
}

}  // namespace sprue::infusion
