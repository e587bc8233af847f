#include "physics/laminate/edges.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/mesh/elements.hpp"
#include "core/mesh/topology.hpp"

namespace sprue::laminate {

Edges::Edges(const HostMesh& mesh) : mesh_(mesh), starts_(mesh.points.size() + 1) {
  const auto for_each_end = [&](const auto& visit) {
    for_each_cell(mesh, [&](Element cell) {
      const Index* corners = mesh.corners(cell.shape, cell.index);
      for (const auto& [a, b] : edges_of(cell.shape)) {
        visit(corners[a], corners[b]);
        visit(corners[b], corners[a]);
      }
    });
  };
  for_each_end([&](Index node, Index /*other*/) { ++starts_[node]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  std::vector<Index> repeated(starts_.back());
  for_each_end([&](Index node, Index other) { repeated[--starts_[node]] = other; });
  for (Index node = 0; node < mesh.node_count(); ++node) {
    Index* first = repeated.data() + starts_[node];
    Index* last = repeated.data() + starts_[node + 1];
    std::sort(first, last);
    starts_[node] = ends_.size();
    ends_.insert(ends_.end(), first, std::unique(first, last));
  }
  starts_.back() = ends_.size();
}

double Edges::cell_size(Index node) const {
  double longest = 0;
  for (const Index other : at(node)) longest = std::max(longest, norm(mesh_.points[other] - mesh_.points[node]));
  return longest;
}

void Edges::check_lines(const GroupName& name, const std::string& user) const {
  const std::vector<Index>& lines = find_group(mesh_, name).members[Shape::line];
  if (lines.empty())
    throw InputError(name.place, fmt::format("the group '{}' holds no lines", name.name),
                     user + " follows a group of curves. Name one, or give its points as path.");
  for (const Index line : lines) {
    const Index* ends = mesh_.corners(Shape::line, line);
    if (!std::binary_search(at(ends[0]).begin(), at(ends[0]).end(), ends[1]))
      throw InputError(name.place,
                       fmt::format("the line of '{}' from {} to {} is no edge of a cell", name.name,
                                   words::position(mesh_.points[ends[0]]), words::position(mesh_.points[ends[1]])),
                       "Mesh the curve with the part: in Gmsh, embed it. Or give its points as path.");
  }
}

}  // namespace sprue::laminate
