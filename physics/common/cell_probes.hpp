#pragma once

#include <vector>

#include "core/fv/mesh.hpp"
#include "physics/common/controls.hpp"

namespace sprue {

/// One component of a field at a point.
struct PointValue {
  double value = 0;
  Vec3 gradient;
};

/// Reads fields in the cells at a deck's probes, to second order. A probe reads only the region that it lies in.
class CellProbes {
 public:
  /// Collective. A probe off the mesh is an InputError.
  CellProbes(const fv::Mesh& mesh, const std::vector<Probe>& probes);

  /// Collective. The `width` components at the first probe, then those at the second, and so on.
  /// The ghosts of both arrays must be up to date.
  std::vector<PointValue> read(const In<double>& field, const In<Vec3>& gradients, int width) const;

  /// For a probe on the border of regions, the one that it reads: the first of them. Otherwise `none`.
  Index chosen_region(Index probe) const { return chosen_regions_[probe]; }

  /// What one cell gives to one probe.
  struct Share {
    Index cell = none;
    double weight = 0;
    Vec3 lever;  ///< along which its gradient counts, m
  };

 private:
  Communicator comm_;
  std::vector<Index> chosen_regions_;
  In<Index> starts_;
  In<Share> shares_;
  mutable Scratch<PointValue> readings_{"sprue::probes::readings"};
};

}  // namespace sprue
