#include "core/fv/geometry.hpp"

namespace sprue::fv {
namespace {

// A warped cell's centre may lie on or beyond the plane of a face. It counts as inside by this share of its height.
constexpr double least_depth = 1e-3;

struct Outline {
  Index first;
  Index second;
  int count;
  Index nodes[4];
};

Vec3 normal_of(const HostMesh& mesh, Element cell) {
  const Index* corners = mesh.corners(cell.shape, cell.index);
  const Index last = corners[corner_count(cell.shape) - 1];
  return cross(mesh.points[corners[2]] - mesh.points[corners[0]], mesh.points[last] - mesh.points[corners[1]]);
}

// An edge runs anticlockwise round its first cell, as seen against the plane's normal.
In<Outline> outlines_of(const HostMesh& mesh, const std::vector<Joint>& faces, const Vec3& plane) {
  std::vector<Outline> outlines;
  outlines.reserve(faces.size());
  for (const Joint& face : faces) {
    std::array<Index, 4> nodes = nodes_of(mesh, face.side);
    const int count = corner_count(face.side.side_shape());
    if (count == 2 && dot(normal_of(mesh, face.side.cell()), plane) < 0) std::swap(nodes[0], nodes[1]);
    outlines.push_back({face.first, face.second, count, {nodes[0], nodes[1], nodes[2], nodes[3]}});
  }
  return to_device("sprue::fv::outlines", outlines);
}

// Leaves each face's centroid in `from_first`. A polygon is a fan of triangles round the mean of its corners.
void measure_faces(const In<Outline>& outlines, const In<Vec3>& points, const Vec3& plane, const Out<Face>& faces) {
  Kokkos::parallel_for(
      "sprue::fv::measure_faces", Range(0, size_of(faces)), KOKKOS_LAMBDA(Index f) {
        const Outline outline = outlines(f);
        Vec3 middle;
        for (int k = 0; k < outline.count; ++k) middle += points(outline.nodes[k]) / outline.count;
        Vec3 spoke[4];
        for (int k = 0; k < outline.count; ++k) spoke[k] = points(outline.nodes[k]) - middle;
        Vec3 area = cross(spoke[1] - spoke[0], plane);
        if (outline.count > 2) area = 0.5 * cross(spoke[2] - spoke[0], spoke[outline.count - 1] - spoke[1]);
        if (outline.count == 4)
          for (int k = 0; k < 4; ++k) {
            const Vec3& next = spoke[(k + 1) % 4];
            middle += dot(cross(spoke[k], next), area) / (6 * dot(area, area)) * (spoke[k] + next);
          }
        faces(f) = {outline.first, outline.second, area, middle, {}};
      });
}

// A cell is a fan of cones on its faces.
void measure_cells(const Grid& grid, int dimension, const Out<Vec3>& centres, const Out<double>& volumes) {
  Kokkos::parallel_for(
      "sprue::fv::measure_cells", grid.owned_cells(), KOKKOS_LAMBDA(Index cell) {
        const Offset begin = grid.link_starts(cell);
        const Offset end = grid.link_starts(cell + 1);
        Vec3 apex;
        for (Offset k = begin; k < end; ++k)
          apex += grid.faces(grid.link(k).face).from_first / static_cast<double>(end - begin);
        double volume = 0;
        Vec3 moment;
        for (Offset k = begin; k < end; ++k) {
          const Face& face = grid.faces(grid.link(k).face);
          const double cone = grid.link(k).sign() * dot(face.area, face.from_first - apex) / dimension;
          volume += cone;
          moment += cone * dimension / (dimension + 1) * (face.from_first - apex);
        }
        centres(cell) = apex + moment / volume;
        volumes(cell) = volume;
      });
}

void span_faces(const In<Vec3>& centres, const In<double>& volumes, const Out<Face>& faces) {
  Kokkos::parallel_for(
      "sprue::fv::span_faces", Range(0, size_of(faces)), KOKKOS_LAMBDA(Index f) {
        Face& face = faces(f);
        const Vec3 centre = face.from_first;
        const double squared = dot(face.area, face.area);
        face.from_first = centre - centres(face.first);
        const double before = math::max(dot(face.from_first, face.area), least_depth * volumes(face.first));
        double beyond = 0;
        if (face.second != none) {
          face.from_second = centre - centres(face.second);
          beyond = math::max(-dot(face.from_second, face.area), least_depth * volumes(face.second));
          face.weight = beyond / (before + beyond);
        }
        face.reach = squared / (before + beyond);
      });
}

struct Candidate {
  bool is_known = false;
  Vec3 normal;
  bool operator<(const Candidate& other) const { return is_known && !other.is_known; }
};

}  // namespace

Vec3 plane_normal(const Domain& domain) {
  if (domain.dimension() == 3) return {};
  Candidate mine;
  for (const CellBlock& block : domain.blocks())
    mine = {true, normalized(normal_of(domain.part().mesh, {block.shape, 0}))};
  return domain.comm().least(mine).normal;
}

Grid measure(const Domain& domain, const Layout& cells, const Connectivity& connectivity, const Vec3& plane) {
  const auto faces = uninitialized<Face>("sprue::fv::faces", connectivity.faces.size());
  const auto centres = uninitialized<Vec3>("sprue::fv::centres", cells.size());
  const auto volumes = uninitialized<double>("sprue::fv::volumes", cells.size());
  Grid grid{cells.owned(),
            connectivity.smooth_faces,
            connectivity.inner_faces,
            centres,
            volumes,
            faces,
            to_device("sprue::fv::link_starts", connectivity.link_starts),
            to_device("sprue::fv::links", connectivity.links)};
  measure_faces(outlines_of(domain.part().mesh, connectivity.faces, plane), domain.points(), plane, faces);
  measure_cells(grid, domain.dimension(), centres, volumes);
  cells.update_ghost_records(centres);
  cells.update_ghosts(volumes);
  span_faces(centres, volumes, faces);
  return grid;
}

}  // namespace sprue::fv
