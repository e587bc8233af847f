#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "core/mesh/host_mesh.hpp"

namespace sprue {

/// One element of a HostMesh.
struct Element {
  Shape shape = Shape::point;
  Index index = none;  ///< its place in its shape's block
};

inline bool operator==(Element a, Element b) { return a.shape == b.shape && a.index == b.index; }
inline bool operator!=(Element a, Element b) { return !(a == b); }

/// Room for the nodes of any element.
using Corners = std::array<Index, most_corners>;

/// Calls `visit(Element)` for each cell.
template <class Visit>
void for_each_cell(const HostMesh& mesh, const Visit& visit) {
  for (const Shape shape : mesh.cell_shapes())
    for (Index index = 0; index < mesh.blocks[shape].size(); ++index) visit(Element{shape, index});
}

/// One value for each cell of a mesh.
template <class T>
class PerCell {
 public:
  explicit PerCell(const HostMesh& mesh, const T& value = {}) {
    for (const Shape shape : mesh.cell_shapes()) values_[shape].assign(mesh.blocks[shape].size(), value);
  }

  T& operator[](Element cell) { return values_[cell.shape][cell.index]; }
  const T& operator[](Element cell) const { return values_[cell.shape][cell.index]; }

 private:
  PerShape<std::vector<T>> values_;
};

/// Appends an element, and returns its place in its block.
inline Index add_element(HostMesh& mesh, Shape shape, const Index* nodes, GlobalIndex tag) {
  Block& block = mesh.blocks[shape];
  block.nodes.insert(block.nodes.end(), nodes, nodes + corner_count(shape));
  block.tags.push_back(tag);
  return block.size() - 1;
}

/// Leaves `indices` ascending, and each once.
inline void sort_unique(std::vector<Index>& indices) {
  if (!std::is_sorted(indices.begin(), indices.end())) std::sort(indices.begin(), indices.end());
  indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
}

}  // namespace sprue
