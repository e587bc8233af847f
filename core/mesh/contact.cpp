#include "core/mesh/contact.hpp"

#include "core/mesh/point_tree.hpp"

namespace sprue {
namespace {

// Of the room that a side's centre has in its own cell. It covers the six digits of a Nastran file.
constexpr double touching_share = 5e-3;

double distance_to_segment(const Vec3& point, const Vec3& a, const Vec3& b) {
  const double along = std::clamp(dot(point - a, b - a) / dot(b - a, b - a), 0.0, 1.0);
  return norm(point - a - along * (b - a));
}

double distance_to_triangle(const Vec3& point, const Vec3& a, const Vec3& b, const Vec3& c) {
  const Vec3 normal = cross(b - a, c - a);
  const auto is_inside = [&](const Vec3& from, const Vec3& to) {
    return dot(cross(to - from, point - from), normal) > 0;
  };
  if (is_inside(a, b) && is_inside(b, c) && is_inside(c, a)) return std::abs(dot(point - a, normal)) / norm(normal);
  return std::min(
      {distance_to_segment(point, a, b), distance_to_segment(point, b, c), distance_to_segment(point, c, a)});
}

// As a fan about its centre, which follows a warped quadrilateral.
double distance_to_polygon(const HostMesh& mesh, const Vec3& point, const Index* nodes, int count, const Vec3& centre) {
  double least = Bounds::far;
  for (int k = 0; k < count; ++k)
    least = std::min(least,
                     distance_to_triangle(point, centre, mesh.points[nodes[k]], mesh.points[nodes[(k + 1) % count]]));
  return least;
}

Vec3 outward_normal(const HostMesh& mesh, CellSide face) {
  const std::array<Index, 4> nodes = nodes_of(mesh, face);
  const Index last = nodes[face.side_shape() == Shape::quadrilateral ? 3 : 0];
  return normalized(cross(mesh.points[nodes[2]] - mesh.points[nodes[0]], mesh.points[last] - mesh.points[nodes[1]]));
}

bool is_within(const HostMesh& mesh, const Vec3& point, double reach, Element cell) {
  if (dimension_of(cell.shape) == 2)
    return distance_to_polygon(mesh, point, mesh.corners(cell.shape, cell.index), corner_count(cell.shape),
                               mesh.centre(cell.shape, cell.index)) <= reach;
  const int face_count = sides_of(cell.shape).size();
  const auto face = [&](int k) { return CellSide{cell.index, cell.shape, static_cast<std::uint8_t>(k)}; };
  bool is_inside = true;
  for (int k = 0; k < face_count; ++k) {
    const double height = dot(point - centre_of(mesh, face(k)), outward_normal(mesh, face(k)));
    if (height > reach) return false;
    is_inside = is_inside && height <= 0;
  }
  if (is_inside) return true;
  for (int k = 0; k < face_count; ++k)
    if (distance_to_polygon(mesh, point, nodes_of(mesh, face(k)).data(), corner_count(face(k).side_shape()),
                            centre_of(mesh, face(k))) <= reach)
      return true;
  return false;
}

// From a side to its cell's centre, at right angles to it.
double depth_behind(const HostMesh& mesh, CellSide side) {
  const Vec3 inward = mesh.centre(side.shape, side.index) - centre_of(mesh, side);
  if (side.side_shape() != Shape::line) return std::abs(dot(inward, outward_normal(mesh, side)));
  const std::array<Index, 4> nodes = nodes_of(mesh, side);
  return norm(perpendicular_part(inward, normalized(mesh.points[nodes[1]] - mesh.points[nodes[0]])));
}

// From a side's centre to its rim.
double half_width(const HostMesh& mesh, CellSide side) {
  const std::array<Index, 4> nodes = nodes_of(mesh, side);
  const Vec3 centre = centre_of(mesh, side);
  if (side.side_shape() == Shape::line) return norm(mesh.points[nodes[0]] - centre);
  double least = Bounds::far;
  for (const auto& [a, b] : edges_of(side.side_shape()))
    least = std::min(least, distance_to_segment(centre, mesh.points[nodes[a]], mesh.points[nodes[b]]));
  return least;
}

}  // namespace

std::vector<Contact> find_contacts(const HostMesh& mesh, const std::vector<CellSide>& boundary) {
  std::vector<Vec3> centres;
  std::vector<double> reaches;
  for (const CellSide side : boundary) {
    centres.push_back(centre_of(mesh, side));
    reaches.push_back(touching_share * std::min(depth_behind(mesh, side), half_width(mesh, side)));
  }
  const PointTree tree(centres, reaches);

  std::vector<Contact> contacts;
  std::vector<Index> near;
  for_each_cell(mesh, [&](Element cell) {
    const Index* corners = mesh.corners(cell.shape, cell.index);
    Bounds bounds;
    for (int k = 0; k < corner_count(cell.shape); ++k) bounds.include(mesh.points[corners[k]]);
    tree.find(bounds, near);
    for (const Index k : near)
      if (boundary[k].cell() != cell && is_within(mesh, centres[k], reaches[k], cell))
        contacts.push_back({boundary[k], cell});
  });
  return contacts;
}

}  // namespace sprue
