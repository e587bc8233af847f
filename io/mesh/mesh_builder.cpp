#include "io/mesh/mesh_builder.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/mesh/description.hpp"
#include "io/mesh/tag_index.hpp"

namespace sprue::io {

Index MeshBuilder::add_node(GlobalIndex tag, const Vec3& point) {
  mesh_.points.push_back(point);
  mesh_.node_tags.push_back(tag);
  return mesh_.node_count() - 1;
}

Element MeshBuilder::add_element(Shape shape, GlobalIndex tag, const CornerTags& corners) {
  corner_tags_[shape].insert(corner_tags_[shape].end(), corners.begin(), corners.begin() + corner_count(shape));
  mesh_.blocks[shape].tags.push_back(tag);
  return {shape, mesh_.blocks[shape].size() - 1};
}

HostMesh MeshBuilder::finish(const std::string& source) && {
  // Products of a few coordinates below this cannot overflow.
  constexpr double furthest = 1e30;
  for (Index node = 0; node < mesh_.node_count(); ++node)
    if (!(norm(mesh_.points[node]) < furthest))
      throw InputError({source},
                       fmt::format("node {} has a coordinate that is not a usable number", mesh_.node_tags[node]),
                       "Export the mesh again.");

  const TagIndex nodes(mesh_.node_tags);
  for (const auto& [first, second] : nodes.repeats())
    if (norm(mesh_.points[first] - mesh_.points[second]) > 0)
      throw InputError({source}, fmt::format("two nodes have the number {}", mesh_.node_tags[first]),
                       "Renumber the mesh, so that each node has a number of its own.");

  for (const Shape shape : all_shapes) {
    const std::vector<GlobalIndex> tags = std::move(corner_tags_[shape]);
    std::vector<Index>& corners = mesh_.blocks[shape].nodes;
    corners.resize(tags.size());
    for (Offset k = 0; k < tags.size(); ++k) {
      corners[k] = nodes.find(tags[k]);
      if (corners[k] != none) continue;
      const Element element{shape, static_cast<Index>(k / corner_count(shape))};
      throw InputError({source},
                       fmt::format("{} has node {}, which the file does not define", name_of(mesh_, element), tags[k]),
                       "The file may have been cut short. Export the mesh again, with all its nodes.");
    }
  }
  mesh_.source = source;
  return std::move(mesh_);
}

Group group_of(const std::vector<Element>& elements) {
  Group group;
  for (const Element element : elements) group.members[element.shape].push_back(element.index);
  for (const Shape shape : all_shapes) sort_unique(group.members[shape]);
  return group;
}

Group add_points(HostMesh& mesh, const std::vector<Index>& nodes) {
  Group group;
  for (const Index node : nodes)
    group.members[Shape::point].push_back(add_element(mesh, Shape::point, &node, mesh.node_tags[node]));
  return group;
}

void warn_of_missing_members(const Place& set, const std::vector<GlobalIndex>& missing, Log& log) {
  if (missing.empty()) return;
  log.warn(fmt::format("{}: the mesh lacks {} of its members, starting with number {}. The set is taken without them.",
                       to_string(set), words::count(count_of(missing)), missing.front()));
}

}  // namespace sprue::io
