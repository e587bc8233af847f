#include "core/fv/mesh.hpp"

#include <algorithm>

#include "core/fv/geometry.hpp"

namespace sprue::fv {

Mesh::Mesh(const Domain& domain, const LabelledGroups& groups)
    : domain_(domain),
      plane_(plane_normal(domain)),
      order_(order_cells(domain.part(), domain.comm())),
      cells_(domain.comm(), order_.owned, order_.ghost_numbers) {
  Connectivity connectivity = connect(domain.part(), order_, groups);
  grid_ = measure(domain, cells_, connectivity, plane_);
  gradients_.emplace(grid_, cells_, connectivity.stencil_starts, connectivity.stencil, plane_);
  regions_ = std::move(connectivity.regions);
  rim_faces_ = to_host(slice(grid_.faces, grid_.smooth_faces, grid_.faces.size()));
  std::vector<double> areas(rim_faces_.size());
  std::transform(rim_faces_.begin(), rim_faces_.end(), areas.begin(), [](const Face& face) { return norm(face.area); });
  rim_areas_ = to_device("sprue::fv::rim_areas", areas);
  for (Index face = grid_.smooth_faces; face < size_of(grid_.faces); ++face) {
    rim_sides_.push_back(connectivity.faces[face].side);
    rim_labels_.push_back(connectivity.faces[face].label);
  }
}

FaceSpan Mesh::with_label(Index label, Index begin, Index end) const {
  const auto at = [&](Index face) { return rim_labels_.begin() + (face - grid_.smooth_faces); };
  const auto [first, last] = std::equal_range(at(begin), at(end), label);
  return {begin + static_cast<Index>(first - at(begin)), begin + static_cast<Index>(last - at(begin))};
}

std::vector<Vec3> Mesh::corners_of(Index rim_face) const {
  const HostMesh& mesh = domain_.part().mesh;
  const CellSide side = rim_side(rim_face);
  const std::array<Index, 4> nodes = nodes_of(mesh, side);
  std::vector<Vec3> corners(corner_count(side.side_shape()));
  for (std::size_t k = 0; k < corners.size(); ++k) corners[k] = mesh.points[nodes[k]];
  return corners;
}

}  // namespace sprue::fv
