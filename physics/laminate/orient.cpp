#include "physics/laminate/orient.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/mesh/sides.hpp"

namespace sprue::laminate {
namespace {

// The cosine of the sharpest fold that runs straight on through a joint.
constexpr double straightness = 0.85;
// A normal picks a side if the cells, seen along it, show this share of their area more of one side than of the other.
constexpr double least_lean = 0.01;

struct Neighbour {
  Element cell;
  bool agrees = true;
};
using Neighbours = std::array<Neighbour, 4>;

// Along the up normal, m^2.
Vec3 area_of(const HostMesh& mesh, Element cell) {
  const Index* corners = mesh.corners(cell.shape, cell.index);
  const std::vector<Vec3>& at = mesh.points;
  return cross(at[corners[2]] - at[corners[0]], at[corners[corner_count(cell.shape) - 1]] - at[corners[1]]) / 2;
}

PerCell<Neighbours> find_neighbours(const HostMesh& mesh) {
  PerCell<Neighbours> neighbours(mesh);
  const auto join = [&](CellSide a, CellSide b) {
    const bool agrees = nodes_of(mesh, a)[0] != nodes_of(mesh, b)[0];
    neighbours[a.cell()][a.side] = {b.cell(), agrees};
    neighbours[b.cell()][b.side] = {a.cell(), agrees};
  };
  for_each_side(mesh, [&](const std::vector<CellSide>& sides) {
    if (sides.size() == 2) join(sides[0], sides[1]);
    if (sides.size() <= 2) return;
    double best = straightness;
    std::optional<std::array<CellSide, 2>> pair;
    for (std::size_t a = 1; a < sides.size(); ++a)
      for (std::size_t b = 0; b < a; ++b) {
        const double cosine = -dot(outward_normal_of(mesh, sides[a]), outward_normal_of(mesh, sides[b]));
        if (cosine <= best) continue;
        best = cosine;
        pair = {sides[a], sides[b]};
      }
    if (pair) join((*pair)[0], (*pair)[1]);
  });
  return neighbours;
}

class Orienter {
 public:
  Orienter(const Structure& structure, const PerShape<std::vector<Index>>& preform_of, HostMesh& mesh, Log& log)
      : preforms_(structure.preforms),
        preform_of_(preform_of),
        mesh_(mesh),
        log_(log),
        neighbours_(find_neighbours(mesh)),
        signs_(mesh, 0),
        has_picked_(preforms_.size()) {}

  Index run() {
    Index turned = 0;
    for_each_cell(mesh_, [&](Element seed) {
      if (signs_[seed] != 0) return;
      const std::vector<Element> sheet = grow_sheet(seed);
      const int up = up_side(sheet);
      for (const Element cell : sheet) {
        if (signs_[cell] == up) continue;
        Index* corners = &mesh_.blocks[cell.shape].nodes[static_cast<Offset>(cell.index) * corner_count(cell.shape)];
        std::reverse(corners + 1, corners + corner_count(cell.shape));
        ++turned;
      }
    });
    for (std::size_t p = 0; p < preforms_.size(); ++p)
      if (has_picked_[p] == false)
        throw InputError(preforms_[p].where("normal"),
                         "the normal picks no side: as much of the preform faces along it as against it",
                         "Give a vector that points from the mould to the bag. On a closed shell, give it to a "
                         "preform that covers only a part.");
    return turned;
  }

 private:
  // Gives each of its cells the sign that makes it agree with the seed.
  std::vector<Element> grow_sheet(Element seed) {
    std::vector<Element> sheet{seed};
    signs_[seed] = 1;
    bool has_seam = false;
    for (std::size_t k = 0; k < sheet.size(); ++k) {
      const Element cell = sheet[k];
      for (const auto& [other, agrees] : neighbours_[cell]) {
        if (other.index == none) continue;
        const int sign = agrees ? signs_[cell] : -signs_[cell];
        if (signs_[other] == 0) {
          signs_[other] = sign;
          sheet.push_back(other);
        } else if (signs_[other] != sign && !std::exchange(has_seam, true)) {
          log_.warn("The shell has no consistent up side, so the plies change sides near " +
                    words::position(mesh_.centre(cell.shape, cell.index)) + ".");
        }
      }
    }
    return sheet;
  }

  int up_side(const std::vector<Element>& sheet) {
    struct Vote {
      double lean = 0;
      double area = 0;
    };
    std::map<Index, Vote> votes;
    double majority = 0;
    for (const Element cell : sheet) {
      const Vec3 area = area_of(mesh_, cell);
      majority += signs_[cell] * norm(area);
      const Index p = preform_of_[cell.shape][cell.index];
      if (!preforms_[p].normal) continue;
      votes[p].lean += signs_[cell] * dot(area, preforms_[p].normal_or_z());
      votes[p].area += norm(area);
    }
    int up = majority < 0 ? -1 : 1;
    Index picker = none;
    for (const auto& [p, vote] : votes) {
      const bool picks = std::abs(vote.lean) >= least_lean * vote.area;
      has_picked_[p] = picks || has_picked_[p].value_or(false);
      if (!picks) continue;
      const int side = vote.lean < 0 ? -1 : 1;
      if (picker != none && side != up)
        throw InputError(preforms_[p].where("normal"),
                         fmt::format("the normals of the preforms '{}' and '{}' pick opposite sides of one sheet",
                                     preforms_[picker].group.name, preforms_[p].group.name),
                         "Point both from the mould to the bag, or keep only one.");
      picker = p;
      up = side;
    }
    return up;
  }

  const std::vector<Preform>& preforms_;
  const PerShape<std::vector<Index>>& preform_of_;
  HostMesh& mesh_;
  Log& log_;
  PerCell<Neighbours> neighbours_;
  PerCell<int> signs_;
  std::vector<std::optional<bool>> has_picked_;  // empty for a preform without a normal, or without cells
};

}  // namespace

Index orient_shell(const Structure& structure, const PerShape<std::vector<Index>>& preform_of, HostMesh& mesh,
                   Log& log) {
  return Orienter(structure, preform_of, mesh, log).run();
}

}  // namespace sprue::laminate
