#pragma once

// The faces and edges that a designer would see in a mesh that has lost its CAD model.

#include "core/geometry/measures.hpp"

namespace sprue {

/// A shell's cells, or a solid's outer faces and those between its groups. Its functions return groups with no name,
/// and add to the mesh the faces and lines that those need. It borrows the mesh.
class Skin {
 public:
  explicit Skin(HostMesh& mesh);

  /// The smooth patch between sharp edges that is nearest to a point.
  Group patch_at(const Vec3& point);
  /// The nearest free or sharp edge, from corner to corner. It is empty if there is none.
  Group edge_at(const Vec3& point);
  /// The shortest way through `points` along a shell's free edges, or a solid's sharp ones. It is empty if there is
  /// none.
  Group edge_through(const std::vector<Vec3>& points);

 private:
  Group add_edges(const std::vector<Index>& edges);

  HostMesh& mesh_;
  HostMesh shell_;                         ///< with the mesh's nodes; its lines are the free and the sharp edges
  PerShape<std::vector<CellSide>> sides_;  ///< that the shell's cells are in a solid
  std::vector<std::array<Element, 2>> smooth_joints_;
  Group edges_;
  Group free_edges_;
};

}  // namespace sprue
