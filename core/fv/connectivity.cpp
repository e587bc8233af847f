#include "core/fv/connectivity.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace sprue::fv {
namespace {

constexpr int most_sides = 6;
using Neighbours = std::array<Index, most_sides>;

class Builder {
 public:
  Builder(const Part& part, const CellOrder& order, const LabelledGroups& groups)
      : mesh_(part.mesh),
        order_(order),
        places_(part.mesh),
        boundaries_(part.mesh, part.dimension, groups.boundaries),
        contacts_(part.mesh, part.dimension, groups.contacts),
        other_boundary_(default_label(groups.boundaries)),
        has_contacts_(!groups.contacts.empty()),
        across_(order.cells.size(), {none, none, none, none, none, none}) {
    const PerCell<Index> labels = label_cells(part.mesh, part.dimension, groups.regions);
    result_.regions.reserve(order.cells.size());
    for (Index place = 0; place < count_of(order.cells); ++place) {
      places_[order.cells[place]] = place;
      result_.regions.push_back(std::max(0, labels[order.cells[place]]));
    }
  }

  Connectivity run() && {
    for_each_side(mesh_, [&](const std::vector<CellSide>& sides) {
      if (sides.size() == 1)
        add_boundary(sides[0]);
      else
        add_joint(sides[0], sides[1]);
    });
    list_faces();
    link_cells();
    result_.stencil_starts.push_back(0);
    for (Index cell = 0; cell < order_.owned; ++cell) add_stencil(cell);
    return std::move(result_);
  }

 private:
  // A ghost's free side may be no more than the end of this rank's part.
  void add_boundary(CellSide side) {
    const Index cell = places_[side.cell()];
    if (cell >= order_.owned) return;
    const Index label = boundaries_(side);
    outer_.push_back({cell, none, side, label == none ? other_boundary_ : label});
  }

  void add_joint(CellSide one, CellSide other) {
    if (places_[one.cell()] > places_[other.cell()]) std::swap(one, other);
    const Joint joint{places_[one.cell()], places_[other.cell()], one, has_contacts_ ? contacts_(one) : none};
    if (joint.label == none && result_.regions[joint.first] == result_.regions[joint.second]) {
      across_[joint.first][one.side] = joint.second;
      across_[joint.second][other.side] = joint.first;
    } else if (joint.first < order_.owned) {
      interfaces_.push_back(joint);
    }
  }

  void list_faces() {
    std::vector<Joint>& faces = result_.faces;
    for (Index cell = 0; cell < order_.owned; ++cell)
      for (std::uint8_t side = 0; side < most_sides; ++side)
        if (across_[cell][side] > cell)
          faces.push_back({cell, across_[cell][side], {order_.cells[cell].index, order_.cells[cell].shape, side}});
    result_.smooth_faces = count_of(faces);
    result_.inner_faces = result_.smooth_faces + count_of(interfaces_);
    for (std::vector<Joint>* rim : {&interfaces_, &outer_}) {
      std::sort(rim->begin(), rim->end(), [](const Joint& a, const Joint& b) {
        return std::tie(a.label, a.first, a.side.side) < std::tie(b.label, b.first, b.side.side);
      });
      faces.insert(faces.end(), rim->begin(), rim->end());
    }
  }

  void link_cells() {
    std::vector<Offset>& starts = result_.link_starts;
    starts.assign(order_.owned + 1, 0);
    for (Index cell = 0; cell < order_.owned; ++cell)
      starts[cell + 1] = starts[cell] + sides_of(order_.cells[cell].shape).size();
    result_.links.resize(starts.back());
    std::vector<Offset> next(starts);
    for (Index face = 0; face < count_of(result_.faces); ++face) {
      const Joint& joint = result_.faces[face];
      result_.links[next[joint.first]++] = face;
      if (joint.second != none && joint.second < order_.owned) result_.links[next[joint.second]++] = ~face;
    }
  }

  bool share_a_node(Element a, Element b) const {
    const Index* own = mesh_.corners(a.shape, a.index);
    const Index* others = mesh_.corners(b.shape, b.index);
    const Index* end = own + corner_count(a.shape);
    return std::find_first_of(own, end, others, others + corner_count(b.shape)) != end;
  }

  // A quadrilateral or hexahedron has neighbours on opposite sides, and needs no more. Other cells take their
  // neighbours' neighbours too, as far as those share a node: every rank holds these.
  void add_stencil(Index cell) {
    std::vector<Index>& stencil = result_.stencil;
    const auto start = static_cast<std::ptrdiff_t>(stencil.size());
    const auto add = [&](Index other) {
      if (std::find(stencil.begin() + start, stencil.end(), other) == stencil.end()) stencil.push_back(other);
    };
    const Element element = order_.cells[cell];
    const bool needs_two_rings = element.shape != Shape::quadrilateral && element.shape != Shape::hexahedron;
    for (const Index near : across_[cell]) {
      if (near == none) continue;
      add(near);
      if (!needs_two_rings) continue;
      for (const Index far : across_[near])
        if (far != none && far != cell && share_a_node(element, order_.cells[far])) add(far);
    }
    std::sort(stencil.begin() + start, stencil.end());
    result_.stencil_starts.push_back(stencil.size());
  }

  const HostMesh& mesh_;
  const CellOrder& order_;
  PerCell<Index> places_;
  SideLabels boundaries_;
  SideLabels contacts_;
  Index other_boundary_;
  bool has_contacts_;
  std::vector<Neighbours> across_;  // each side's neighbour, where fields are smooth across it
  std::vector<Joint> interfaces_;
  std::vector<Joint> outer_;
  Connectivity result_;
};

}  // namespace

Connectivity connect(const Part& part, const CellOrder& order, const LabelledGroups& groups) {
  return Builder(part, order, groups).run();
}

}  // namespace sprue::fv
