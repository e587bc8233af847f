#include "core/mesh/survey.hpp"

#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/mesh/contact.hpp"
#include "core/mesh/description.hpp"
#include "core/mesh/groups.hpp"
#include "core/mesh/quality.hpp"
#include "core/mesh/unions.hpp"

namespace sprue {
namespace {

constexpr const char* remesh = "Mesh that place again, or move its nodes.";

std::vector<Piece> pieces_of(const HostMesh& mesh, Unions& unions) {
  std::vector<Piece> pieces;
  std::vector<Index> piece_of_root(mesh.cell_count(), none);
  for_each_cell(mesh, [&](Element cell) {
    Index& piece = piece_of_root[unions.root(cell)];
    if (piece == none) {
      piece = count_of(pieces);
      pieces.emplace_back();
    }
    ++pieces[piece].cell_count;
    const Index* corners = mesh.corners(cell.shape, cell.index);
    for (int k = 0; k < corner_count(cell.shape); ++k) pieces[piece].bounds.include(mesh.points[corners[k]]);
  });
  std::stable_sort(pieces.begin(), pieces.end(),
                   [](const Piece& a, const Piece& b) { return a.cell_count > b.cell_count; });
  return pieces;
}

const char* complaint_about(Condition condition) {
  if (condition == Condition::zero_size) return "has zero size";
  if (condition == Condition::pinched) return "has an edge of zero size";
  return "is tangled: it turns inside out at a corner";
}

std::optional<Fault> misshapen_cell(const HostMesh& mesh) {
  std::optional<Assessment> first;
  Index count = 0;
  for_each_cell(mesh, [&](Element cell) {
    const Assessment assessment = assess(mesh, cell);
    if (assessment.condition != Condition::sound && ++count == 1) first = assessment;
  });
  if (!first) return std::nullopt;
  const std::string others = count > 1 ? fmt::format(" (the first of {})", words::count(count, "faulty cell")) : "";
  return Fault{fmt::format("{} {}{}", name_and_position(mesh, first->cell), complaint_about(first->condition), others),
               remesh};
}

// Sound solids on either side of a face run round it in opposite ways.
bool solids_overlap(const HostMesh& mesh, CellSide a, CellSide b) {
  const std::array<Index, 4> first = nodes_of(mesh, a);
  const std::array<Index, 4> second = nodes_of(mesh, b);
  const auto start = std::find(second.begin(), second.end(), first[0]) - second.begin();
  return second[(start + 1) % corner_count(a.side_shape())] == first[1];
}

// A shell may be creased as sharply as a trailing edge, so only cells that leave an edge the same way overlap.
bool sheets_overlap(const HostMesh& mesh, CellSide a, CellSide b) {
  constexpr double sharpest_crease = 0.1 * pi / 180;
  const std::array<Index, 4> nodes = nodes_of(mesh, a);
  const Vec3& start = mesh.points[nodes[0]];
  const Vec3 edge = mesh.points[nodes[1]] - start;
  const Vec3 first = cross(edge, mesh.centre(a.shape, a.index) - start);
  const Vec3 second = cross(edge, mesh.centre(b.shape, b.index) - start);
  return dot(first, second) > 0 && norm(cross(first, second)) < sharpest_crease * dot(first, second);
}

using Overlaps = std::vector<std::pair<Element, Element>>;

void note_overlap(const HostMesh& mesh, const std::vector<CellSide>& cells, Overlaps& overlaps) {
  // Bounds the work at an edge where very many sheets meet.
  constexpr Index most_compared = 16;
  const auto overlap = dimension_of(cells.front().shape) == 3 ? solids_overlap : sheets_overlap;
  for (Index b = 1; b < std::min(count_of(cells), most_compared); ++b)
    for (Index a = 0; a < b; ++a)
      if (overlap(mesh, cells[a], cells[b])) overlaps.emplace_back(cells[a].cell(), cells[b].cell());
}

// A cell that has flipped overlaps all its neighbours, and each of them only it.
Fault folded_cell(const HostMesh& mesh, const Overlaps& overlaps) {
  PerCell<int> count(mesh);
  for (const auto& [a, b] : overlaps) {
    ++count[a];
    ++count[b];
  }
  auto [culprit, neighbour] = overlaps.front();
  for (const auto& [a, b] : overlaps) {
    if (count[a] > count[culprit]) std::tie(culprit, neighbour) = std::tie(a, b);
    if (count[b] > count[culprit]) std::tie(culprit, neighbour) = std::tie(b, a);
  }
  return {fmt::format("{} is tangled: it is folded over its neighbour, {}", name_and_position(mesh, culprit),
                      name_of(mesh, neighbour)),
          remesh};
}

// By the smallest group that tells it from `other`, or else by any that holds it.
std::string name_of_part(const HostMesh& mesh, Element cell, Element other) {
  const auto rank = [&](const Group& group) {
    return std::pair(contains(group, other), group.members[cell.shape].size());
  };
  const Group* best = nullptr;
  for (const Group& group : mesh.groups)
    if (contains(group, cell) && (best == nullptr || rank(group) < rank(*best))) best = &group;
  if (best == nullptr) return "the part with " + name_of(mesh, cell);
  return fmt::format("'{}' ({})", best->names.front(), name_of(mesh, cell));
}

Fault unmerged(const HostMesh& mesh, const Contact& contact) {
  return {fmt::format("{} and {} touch at {} without sharing their nodes, so nothing can pass between them",
                      name_of_part(mesh, contact.other, contact.side.cell()),
                      name_of_part(mesh, contact.side.cell(), contact.other),
                      words::position(centre_of(mesh, contact.side))),
          "Set mesh.merge to a small distance, such as 0.01 mm, to join them. If their nodes do not pair up, mesh them "
          "together: in Gmsh, with Coherence or BooleanFragments."};
}

}  // namespace

Survey survey(const HostMesh& mesh) {
  Survey found;
  Unions unions(mesh);
  Overlaps overlaps;
  for_each_side(mesh, [&](const std::vector<CellSide>& cells) {
    if (cells.size() == 1) found.boundary.push_back(cells.front());
    for (Offset k = 1; k < cells.size(); ++k) unions.join(cells.front().cell(), cells[k].cell());
    note_overlap(mesh, cells, overlaps);
  });
  found.pieces = pieces_of(mesh, unions);

  // Each test below relies on those before it.
  found.fault = misshapen_cell(mesh);
  if (!found.fault && !overlaps.empty()) found.fault = folded_cell(mesh, overlaps);
  if (found.fault) return found;
  for (const Contact& contact : find_contacts(mesh, found.boundary)) {
    std::optional<Fault>& kind =
        unions.root(contact.side.cell()) == unions.root(contact.other) ? found.slit : found.fault;
    if (!kind) kind = unmerged(mesh, contact);
  }
  return found;
}

}  // namespace sprue
