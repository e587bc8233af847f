#pragma once

// What cutting and refining share. Not for use outside this folder.

#include <vector>

#include "core/partition/part.hpp"

namespace sprue::partition {

/// A space-filling curve through the cube that holds a mesh. Points that are close on it are close in space.
class Curve {
 public:
  Curve(const Vec3& lowest, const Vec3& highest);
  /// Collective. Through the points of all ranks.
  static Curve through(const std::vector<Vec3>& points, const Communicator& comm);

  std::uint64_t position(const Vec3& point) const;

 private:
  Vec3 origin_;
  double steps_a_metre_;
};

/// Who owns the nodes and the cells of a mesh. A cell of an unknown owner has `none`.
struct Owners {
  std::vector<int> nodes;
  PerShape<std::vector<int>> cells;
};

/// The Part of `rank`, out of a mesh that holds at least that much and whose node tags are global numbers.
Part extract_part(const HostMesh& mesh, int dimension, const Owners& owners, int rank, const Curve& curve);

/// Adds a node to a group as a point element.
void add_point(HostMesh& mesh, Group& group, Index node);

/// The local index of each of `tags` among a part's owned nodes, which must hold them all.
std::vector<Index> find_owned_nodes(const Part& part, const std::vector<GlobalIndex>& tags);

}  // namespace sprue::partition
