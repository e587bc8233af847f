#include "core/fv/rolls.hpp"

#include <algorithm>

#include "core/base/digest.hpp"

namespace sprue::fv {
namespace {

Archive::Roll::Name name_of(const HostMesh& mesh, const Index* nodes, int count) {
  std::vector<GlobalIndex> tags(count);
  std::transform(nodes, nodes + count, tags.begin(), [&](Index node) { return mesh.node_tags[node]; });
  std::sort(tags.begin(), tags.end());
  return digest_of(tags.data(), tags.size() * sizeof(GlobalIndex));
}

}  // namespace

Archive::Roll roll_of_cells(const Mesh& mesh) {
  const HostMesh& own = mesh.domain().part().mesh;
  Archive::Roll roll{"cells", mesh.grid().cells};
  for (const Element cell : mesh.elements())
    roll.names.push_back(name_of(own, own.corners(cell.shape, cell.index), corner_count(cell.shape)));
  return roll;
}

Archive::Roll roll_of_boundary(const Mesh& mesh) {
  const HostMesh& own = mesh.domain().part().mesh;
  Archive::Roll roll{"boundary", mesh.grid().boundary_faces()};
  for (Index face = mesh.grid().inner_faces; face < size_of(mesh.grid().faces); ++face) {
    const CellSide side = mesh.rim_side(face);
    roll.names.push_back(name_of(own, nodes_of(own, side).data(), corner_count(side.side_shape())));
  }
  return roll;
}

}  // namespace sprue::fv
