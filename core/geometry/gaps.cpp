#include "core/geometry/gaps.hpp"

namespace sprue {
namespace {

// The cosine of 30 degrees: walls that lean further from each other make a corner, and no gap.
constexpr double facing = 0.866;
constexpr std::size_t most_walls = 50000;
// A gap of more cells is of no interest, and a way round a closed shell might not end.
constexpr int most_crossings = 400;

using Neighbours = std::array<CellSide, 6>;

double depth_along(const HostMesh& mesh, Element cell, const Vec3& direction) {
  Bounds span;
  for (int k = 0; k < corner_count(cell.shape); ++k)
    span.include({dot(mesh.points[mesh.corners(cell.shape, cell.index)[k]], direction)});
  return span.size().x;
}

// On a shell the way follows the surface.
Vec3 within(const HostMesh& mesh, Element cell, const Vec3& direction) {
  if (dimension_of(cell.shape) == 3) return direction;
  const auto at = [&](int k) { return mesh.points[mesh.corners(cell.shape, cell.index)[k]]; };
  return normalized(
      perpendicular_part(direction, normalized(cross(at(2) - at(0), at(corner_count(cell.shape) - 1) - at(1)))));
}

std::optional<Gap> cross_from(const HostMesh& mesh, const PerCell<Neighbours>& neighbours, CellSide wall) {
  const Vec3 start = centre_of(mesh, wall);
  Vec3 position = start;
  Vec3 direction = -1 * outward_normal_of(mesh, wall);
  Gap gap{wall, {}};
  CellSide entry = wall;
  for (int crossing = 0; crossing < most_crossings; ++crossing) {
    direction = within(mesh, entry.cell(), direction);
    double length = Bounds::far;
    double squareness = 0;
    CellSide exit;
    for (int k = 0; k < sides_of(entry.shape).size(); ++k) {
      const CellSide side{entry.index, entry.shape, static_cast<std::uint8_t>(k)};
      const Vec3 normal = outward_normal_of(mesh, side);
      const double approach = dot(direction, normal);
      const double distance = std::max(dot(centre_of(mesh, side) - position, normal), 0.0) / approach;
      if (k == entry.side || !(approach > 1e-9 && distance < length)) continue;
      length = distance;
      squareness = approach;
      exit = side;
    }
    if (exit.index == none) return {};
    position += length * direction;
    gap.width += length;
    gap.cells += length / depth_along(mesh, entry.cell(), direction);
    gap.middle = (start + position) / 2;
    entry = neighbours[exit.cell()][exit.side];
    if (entry.index == none) return squareness >= facing && gap.width > 0 ? std::optional(gap) : std::nullopt;
  }
  return {};
}

}  // namespace

std::vector<Gap> find_gaps(const HostMesh& mesh, bool by_region) {
  const PerCell<Index> kinds = by_region ? kinds_of_cells(mesh) : PerCell<Index>(mesh, 0);
  PerCell<Neighbours> neighbours(mesh);
  std::vector<CellSide> walls;
  for_each_side(mesh, [&](const std::vector<CellSide>& sides) {
    const bool is_wall = sides.size() == 1 || kinds[sides[0].cell()] != kinds[sides[1].cell()];
    if (is_wall) walls.insert(walls.end(), sides.begin(), sides.end());
    for (std::size_t k = 0; k < sides.size() && !is_wall; ++k)
      neighbours[sides[k].cell()][sides[k].side] = sides[(k + 1) % sides.size()];
  });
  std::vector<Gap> gaps;
  for (std::size_t k = 0; k < walls.size(); k += walls.size() / most_walls + 1)
    if (const std::optional<Gap> gap = cross_from(mesh, neighbours, walls[k])) gaps.push_back(*gap);
  return gaps;
}

std::optional<Gap> gap_of_fewest_cells(const HostMesh& mesh, bool by_region) {
  const std::vector<Gap> gaps = find_gaps(mesh, by_region);
  if (gaps.empty()) return {};
  return *std::min_element(gaps.begin(), gaps.end(), [](const Gap& a, const Gap& b) { return a.cells < b.cells; });
}

}  // namespace sprue
