#pragma once

// Which of a deck's regions, boundaries and contacts each cell and each side belongs to.

#include <array>
#include <map>
#include <vector>

#include "core/mesh/sides.hpp"

namespace sprue {

/// The groups that a deck lists. A label is a place in one of these lists, or `none`.
/// Among regions and boundaries, the name `default` takes all that no other has.
struct LabelledGroups {
  std::vector<GroupName> regions;
  std::vector<GroupName> boundaries;
  std::vector<GroupName> contacts;
};

/// The place of `default` among `names`, or `none`.
Index default_label(const std::vector<GroupName>& names);

/// The label of each cell of a mesh, or of a rank's part of one. Of two groups that hold a cell, the first counts.
PerCell<Index> label_cells(const HostMesh& mesh, int dimension, const std::vector<GroupName>& names);

/// Looks up the label of a side. Of two groups that hold it, the first counts.
/// A set of nodes holds the sides that have all their corners in it.
class SideLabels {
 public:
  /// It borrows the mesh, whose cells have `dimension` dimensions.
  SideLabels(const HostMesh& mesh, int dimension, const std::vector<GroupName>& names);
  /// For one of the mesh's groups alone, whose label is 0.
  static SideLabels of_group(const HostMesh& mesh, int dimension, const Group& group);

  /// The label of the group that holds `side`, or `none`. `default` holds nothing here.
  Index operator()(CellSide side) const;
  /// The same, leaving out sets of nodes, which cannot tell a side on their surface from one that cuts a corner of it.
  Index by_element(CellSide side) const;

 private:
  struct NodeSet {
    Index label = none;
    std::vector<bool> holds;  ///< for each node
  };

  void add(const Group& group, int dimension, Index label);

  const HostMesh& mesh_;
  std::map<std::array<Index, 4>, Index> of_nodes_;
  std::vector<bool> is_on_element_;  ///< for each node; it spares most sides the search
  std::vector<NodeSet> node_sets_;
};

}  // namespace sprue
