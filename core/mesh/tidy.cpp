#include "core/mesh/tidy.hpp"

#include "core/mesh/collapse.hpp"
#include "core/mesh/matching.hpp"
#include "core/mesh/quality.hpp"

namespace sprue {
namespace {

// For each element, the one that takes its place in groups: itself if it stays, and one with no index if none does.
using Successors = PerShape<std::vector<Element>>;

Successors everything_stays(const HostMesh& mesh) {
  Successors successors;
  for (const Shape shape : all_shapes) {
    successors[shape].resize(mesh.blocks[shape].size());
    for (Index k = 0; k < mesh.blocks[shape].size(); ++k) successors[shape][k] = {shape, k};
  }
  return successors;
}

bool stays(const Successors& successors, Element element) {
  return successors[element.shape][element.index] == element;
}

Element final_successor(const Successors& successors, Element element) {
  while (element.index != none && !stays(successors, element)) element = successors[element.shape][element.index];
  return element;
}

Index replace_collapsed(HostMesh& mesh, Successors& successors) {
  const int dimension = mesh.dimension();
  Index cells = 0;
  for (const Shape shape : all_shapes) {
    const bool is_cell = dimension_of(shape) == dimension;
    for (Index k = 0; k < mesh.blocks[shape].size(); ++k) {
      if (!repeats_a_node(shape, mesh.corners(shape, k))) continue;
      if (const std::optional<LooseElement> form = collapsed_form(shape, mesh.corners(shape, k))) {
        const Index added = add_element(mesh, form->shape, form->corners.data(), mesh.blocks[shape].tags[k]);
        successors[form->shape].push_back({form->shape, added});
        successors[shape][k] = {form->shape, added};
        cells += is_cell ? 1 : 0;
      } else if (!is_cell) {
        successors[shape][k].index = none;
      }
    }
  }
  return cells;
}

template <Shape shape>
void replace_duplicates_of(const HostMesh& mesh, Successors& successors) {
  if (mesh.blocks[shape].size() < 2) return;
  const auto for_each_element = [&](const auto& take) {
    for (Index k = 0; k < mesh.blocks[shape].size(); ++k)
      if (stays(successors, {shape, k})) take(k);
  };
  const auto key_of = [&](Index element) {
    std::array<Index, corner_count(shape)> nodes{};
    std::copy_n(mesh.corners(shape, element), nodes.size(), nodes.begin());
    std::sort(nodes.begin(), nodes.end());
    return nodes;
  };
  for_each_match<Index>(mesh.node_count(), for_each_element, key_of, [&](const std::vector<Index>& same) {
    for (const Index element : same) successors[shape][element].index = same.front();
  });
}

template <std::size_t... shape>
void replace_duplicates(const HostMesh& mesh, Successors& successors, std::index_sequence<shape...> /*shapes*/) {
  (replace_duplicates_of<all_shapes[shape]>(mesh, successors), ...);
}

// Drops the nodes that no cell uses. Elements that had one are left with `none` for it.
void drop_unused_nodes(HostMesh& mesh) {
  std::vector<Index> place(mesh.points.size(), none);
  for (const Shape shape : mesh.cell_shapes())
    for (const Index node : mesh.blocks[shape].nodes) place[node] = 0;
  Index kept = 0;
  for (Index node = 0; node < mesh.node_count(); ++node) {
    if (place[node] == none) continue;
    mesh.points[kept] = mesh.points[node];
    mesh.node_tags[kept] = mesh.node_tags[node];
    place[node] = kept++;
  }
  mesh.points.resize(kept);
  mesh.points.shrink_to_fit();
  mesh.node_tags.resize(kept);
  mesh.node_tags.shrink_to_fit();
  for (const Shape shape : all_shapes)
    for (Index& node : mesh.blocks[shape].nodes) node = place[node];
}

// Returns whether the group lost a line or a face for want of its nodes.
bool hand_on_members(const HostMesh& mesh, const Successors& successors, Group& group) {
  bool clipped = false;
  PerShape<std::vector<Index>> members;
  for (const Shape shape : all_shapes) {
    for (const Index member : group.members[shape]) {
      const Element heir = final_successor(successors, {shape, member});
      if (heir.index == none) continue;
      const Index* corners = mesh.corners(heir.shape, heir.index);
      if (std::count(corners, corners + corner_count(heir.shape), none) == 0)
        members[heir.shape].push_back(heir.index);
      else if (shape != Shape::point)
        clipped = true;
    }
  }
  for (const Shape shape : all_shapes) sort_unique(members[shape]);
  group.members = std::move(members);
  return clipped;
}

// Keeps the elements that are in a group, and the cells that are their own successors.
void close_gaps(HostMesh& mesh, Shape shape, const Successors& successors) {
  Block& block = mesh.blocks[shape];
  const bool is_cell = dimension_of(shape) == mesh.dimension();
  std::vector<Index> place(block.size(), none);
  for (const Group& group : mesh.groups)
    for (const Index member : group.members[shape]) place[member] = 0;
  const Offset corners = corner_count(shape);
  Index kept = 0;
  for (Index k = 0; k < block.size(); ++k) {
    if (is_cell ? !stays(successors, {shape, k}) : place[k] == none) continue;
    for (Offset c = 0; c < corners; ++c) block.nodes[kept * corners + c] = block.nodes[k * corners + c];
    block.tags[kept] = block.tags[k];
    place[k] = kept++;
  }
  block.nodes.resize(kept * corners);
  block.nodes.shrink_to_fit();
  block.tags.resize(kept);
  block.tags.shrink_to_fit();
  for (Group& group : mesh.groups)
    for (Index& member : group.members[shape]) member = place[member];
}

// Mirrors a solid by running its base, and its top if it has one, the other way round.
void turn(Shape shape, Index* corners) {
  const int base = shape == Shape::pyramid || shape == Shape::hexahedron ? 4 : 3;
  std::swap(corners[1], corners[base - 1]);
  if (corner_count(shape) == 2 * base) std::swap(corners[base + 1], corners[2 * base - 1]);
}

Index turn_inside_out_cells(HostMesh& mesh) {
  if (mesh.dimension() < 3) return 0;
  Index turned = 0;
  for_each_cell(mesh, [&](Element cell) {
    if (assess(mesh, cell).condition != Condition::inside_out) return;
    turn(cell.shape, &mesh.blocks[cell.shape].nodes[static_cast<Offset>(cell.index) * corner_count(cell.shape)]);
    ++turned;
  });
  return turned;
}

}  // namespace

Tidied tidy(HostMesh& mesh) {
  Tidied tidied;
  Successors successors = everything_stays(mesh);
  tidied.collapsed_cells = replace_collapsed(mesh, successors);
  replace_duplicates(mesh, successors, std::make_index_sequence<all_shapes.size()>());
  drop_unused_nodes(mesh);
  for (Index group = 0; group < count_of(mesh.groups); ++group)
    if (hand_on_members(mesh, successors, mesh.groups[group])) tidied.clipped_groups.push_back(group);
  for (const Shape shape : all_shapes) close_gaps(mesh, shape, successors);
  tidied.turned_cells = turn_inside_out_cells(mesh);
  return tidied;
}

}  // namespace sprue
