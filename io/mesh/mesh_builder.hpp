#pragma once

#include <string>
#include <vector>

#include "core/base/log.hpp"
#include "core/mesh/elements.hpp"

namespace sprue::io {

/// The tags of an element's corners.
using CornerTags = std::array<GlobalIndex, most_corners>;

/// Gathers nodes, and elements that name their nodes by tag, in any order.
class MeshBuilder {
 public:
  Index add_node(GlobalIndex tag, const Vec3& point);
  Element add_element(Shape shape, GlobalIndex tag, const CornerTags& corners);

  /// The mesh, with everything in the place where it was added. Refuses a tag that two different nodes have, and one
  /// that an element names and no node has.
  HostMesh finish(const std::string& source) &&;

 private:
  HostMesh mesh_;
  PerShape<std::vector<GlobalIndex>> corner_tags_;
};

/// A group with no name that holds `elements`.
Group group_of(const std::vector<Element>& elements);

/// A group with no name that holds `nodes`, for which point elements are added to the mesh.
Group add_points(HostMesh& mesh, const std::vector<Index>& nodes);

/// Warns that a set lists nodes or elements that the mesh lacks, unless `missing` is empty.
void warn_of_missing_members(const Place& set, const std::vector<GlobalIndex>& missing, Log& log);

}  // namespace sprue::io
