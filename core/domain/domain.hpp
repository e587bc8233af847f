#pragma once

#include <vector>

#include "core/halo/layout.hpp"
#include "core/partition/part.hpp"
#include "core/results/archive.hpp"

namespace sprue {

/// The cells of one shape on the device, owned ones first.
struct CellBlock {
  Shape shape = Shape::point;
  Index size = 0;
  Index owned = 0;
  Index first = 0;  ///< where the block starts in an array over all of a rank's cells
  In<Index> nodes;  ///< the corners of each cell in turn
};

/// A Part on the device. It borrows the Part.
class Domain {
 public:
  /// Collective.
  Domain(const Part& part, const Communicator& comm);

  const Part& part() const { return part_; }
  const Communicator& comm() const { return nodes_.comm(); }
  int dimension() const { return part_.dimension; }

  const Layout& nodes() const { return nodes_; }
  /// Of owned nodes and ghosts, m.
  const In<Vec3>& points() const { return points_; }

  /// The blocks that have cells on this rank.
  const std::vector<CellBlock>& blocks() const { return blocks_; }
  /// Owned cells and ghosts.
  Index cell_count() const { return blocks_.empty() ? 0 : blocks_.back().first + blocks_.back().size; }

 private:
  const Part& part_;
  Layout nodes_;
  In<Vec3> points_;
  std::vector<CellBlock> blocks_;
};

/// Its nodes, named for a checkpoint.
Archive::Roll roll_of_nodes(const Domain& domain);

/// Collective. The distance from `point` to the nearest node of the whole mesh, m.
double distance_to_nearest_node(const Domain& domain, const Vec3& point);

/// This rank's owned nodes within `radius` of `point`, ascending.
std::vector<Index> owned_nodes_within(const Domain& domain, const Vec3& point, double radius);

}  // namespace sprue
