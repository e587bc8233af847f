#pragma once

#include <vector>

#include "core/mesh/host_mesh.hpp"

namespace sprue::laminate {

/// The edges of a mesh's cells, by node. It borrows the mesh.
class Edges {
 public:
  struct Neighbours {
    const Index* first;
    const Index* last;
    const Index* begin() const { return first; }
    const Index* end() const { return last; }
  };

  explicit Edges(const HostMesh& mesh);

  /// Ascending.
  Neighbours at(Index node) const { return {ends_.data() + starts_[node], ends_.data() + starts_[node + 1]}; }
  /// The longest edge there, m.
  double cell_size(Index node) const;

  /// Refuses a group that has no lines, or one that is no edge. `user` is what lies on them, such as "A channel".
  void check_lines(const GroupName& name, const std::string& user) const;

 private:
  const HostMesh& mesh_;
  std::vector<Offset> starts_;
  std::vector<Index> ends_;
};

}  // namespace sprue::laminate
