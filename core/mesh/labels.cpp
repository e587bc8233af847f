#include "core/mesh/labels.hpp"

#include <algorithm>

namespace sprue {

Index default_label(const std::vector<GroupName>& names) {
  for (Index label = 0; label < count_of(names); ++label)
    if (names[label].name == "default") return label;
  return none;
}

PerCell<Index> label_cells(const HostMesh& mesh, int dimension, const std::vector<GroupName>& names) {
  const Index rest = default_label(names);
  PerCell<Index> labels(mesh, rest);
  for (Index label = count_of(names) - 1; label >= 0; --label) {
    if (label == rest) continue;
    const Group& group = find_group_or_empty(mesh, names[label]);
    for (const Shape shape : shapes_of_dimension(dimension))
      for (const Index cell : group.members[shape]) labels[{shape, cell}] = label;
  }
  return labels;
}

SideLabels::SideLabels(const HostMesh& mesh, int dimension, const std::vector<GroupName>& names)
    : mesh_(mesh), is_on_element_(mesh.node_count()) {
  const Index rest = default_label(names);
  for (Index label = 0; label < count_of(names); ++label)
    if (label != rest) add(find_group_or_empty(mesh, names[label]), dimension, label);
}

SideLabels SideLabels::of_group(const HostMesh& mesh, int dimension, const Group& group) {
  SideLabels labels(mesh, dimension, {});
  labels.add(group, dimension, 0);
  return labels;
}

void SideLabels::add(const Group& group, int dimension, Index label) {
  for (const Shape shape : shapes_of_dimension(dimension - 1))
    for (const Index element : group.members[shape]) {
      of_nodes_.emplace(sorted_nodes_of(mesh_, Element{shape, element}), label);
      for (int k = 0; k < corner_count(shape); ++k) is_on_element_[mesh_.corners(shape, element)[k]] = true;
    }
  if (group.members[Shape::point].empty()) return;
  node_sets_.push_back({label, std::vector<bool>(mesh_.node_count())});
  for (const Index point : group.members[Shape::point])
    node_sets_.back().holds[*mesh_.corners(Shape::point, point)] = true;
}

Index SideLabels::operator()(CellSide side) const {
  const Index label = by_element(side);
  for (const NodeSet& set : node_sets_) {
    if (label != none && label <= set.label) break;
    const std::array<Index, 4> nodes = nodes_of(mesh_, side);
    const auto is_held = [&](Index node) { return set.holds[node]; };
    if (std::all_of(nodes.begin(), nodes.begin() + corner_count(side.side_shape()), is_held)) return set.label;
  }
  return label;
}

Index SideLabels::by_element(CellSide side) const {
  if (of_nodes_.empty()) return none;
  const std::array<Index, 4> nodes = sorted_nodes_of(mesh_, side);
  if (!is_on_element_[nodes[0]] || !is_on_element_[nodes[1]]) return none;
  const auto found = of_nodes_.find(nodes);
  return found == of_nodes_.end() ? none : found->second;
}

}  // namespace sprue
