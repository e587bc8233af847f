#include "physics/laminate/directions.hpp"

#include <algorithm>

#include "core/base/files.hpp"

namespace sprue::laminate {
namespace {

// Collective.
std::vector<Segment> whole_curve(const Direction& direction, const Domain& domain) {
  if (!direction.along) return segments_of(direction.path);
  const Part& part = domain.part();
  return domain.comm().gather_all(
      segments_of(part.mesh, find_group_or_empty(part.mesh, *direction.along), part.owned_nodes));
}

// Collective.
CellDirections whole_file(const Preform& preform, const Communicator& comm) {
  const std::string& file = preform.direction.file;
  if (file.empty()) return {};
  std::string bytes;
  comm.on_root([&] { bytes = read_file(file, preform.where("direction.file")); });
  return parse_directions(comm.broadcast(std::move(bytes)), file);
}

void follow_curve(const Curve& curve, Index preform, const CellBlock& block, const In<Vec3>& points,
                  const In<Index>& preform_of, const Out<Vec3>& directions) {
  const In<Segment> segments = to_device("sprue::laminate::segments", curve.segments);
  const In<Stretch> stretches = to_device("sprue::laminate::stretches", curve.stretches);
  const In<Index> nodes = block.nodes;
  const int corners = corner_count(block.shape);
  Kokkos::parallel_for(
      "sprue::laminate::follow_curve", Range(0, block.size), KOKKOS_LAMBDA(Index cell) {
        if (preform_of(cell) != preform) return;
        Vec3 sum;
        for (int k = 0; k < corners; ++k) sum += points(nodes(static_cast<Offset>(cell) * corners + k));
        directions(cell) = tangent_near(segments.data(), stretches.data(), size_of(stretches), sum / corners);
      });
}

}  // namespace

Directions::Directions(const Structure& structure, const Domain& domain)
    : preforms_(structure.preforms), domain_(domain) {
  for (const Preform& preform : preforms_) {
    curves_.emplace_back(whole_curve(preform.direction, domain));
    files_.push_back(whole_file(preform, domain.comm()));
  }
}

In<Vec3> Directions::of_cells(const CellBlock& block, const std::vector<Index>& preform_of,
                              const In<Index>& on_device) const {
  if (std::all_of(preforms_.begin(), preforms_.end(), [](const Preform& p) { return p.direction.is_fixed(); }))
    return {};
  const std::vector<GlobalIndex>& tags = domain_.part().mesh.blocks[block.shape].tags;
  std::vector<Vec3> given(block.size);
  for (Index cell = 0; cell < block.size; ++cell) {
    const Direction& direction = preforms_[preform_of[cell]].direction;
    given[cell] = direction.file.empty() ? direction.fixed : files_[preform_of[cell]].at(tags[cell]);
  }
  const Out<Vec3> directions = to_device("sprue::laminate::directions", given);
  for (Index p = 0; p < count_of(preforms_); ++p)
    if (preforms_[p].direction.follows_curve())
      follow_curve(curves_[p], p, block, domain_.points(), on_device, directions);
  return directions;
}

}  // namespace sprue::laminate
