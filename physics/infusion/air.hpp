#pragma once

#include <optional>

#include "physics/infusion/conditions.hpp"

namespace sprue::infusion {

/// The air in the dry nodes. Where it reaches vents, it is at the lowest of their pressures. Where the resin has cut
/// it off, it is a pocket of ideal gas. Nodes that are cut off, but all touch resin, are below the mesh's resolution:
/// they stay with the air that they came from. It borrows the case and the mould, and its functions are collective.
class Air {
 public:
  Air(const Case& setup, const Mould& mould);

  void set_conditions(const Conditions& conditions);
  /// Makes pockets of what is cut off in `part`, splits those that have fallen apart, and updates the part's list of
  /// them. Returns whether anything has changed.
  bool divide(Snapshot& part);
  /// If air has been cut off from a vent since the last division, how closely that moment must be known, s.
  std::optional<double> find_trap(const Snapshot& part) const;

  /// The nodes of each pocket, as they were when the pockets last changed. Some may be wet by now.
  const NodeSets& pockets() const { return pockets_; }
  /// For each owned node and ghost: its pocket or `none`, and the pressure of its air if it has none.
  In<Index> pocket_of() const { return pocket_of_; }
  In<double> open_pressure() const { return open_pressure_; }

  /// Resin that flows past a pocket would fill it upstream, and drain it downstream without end. This takes what its
  /// empty nodes lose from what its others have gained since `start`, so that only the net inflow counts.
  void cancel_drains(const Snapshot& start, const In<Flag>& wet, const Out<double>& room) const;

  /// Comes after `set_conditions`. `part` has the pockets.
  void keep(Archive& archive, const Archive::Roll& nodes, const Snapshot& part);

 private:
  struct Survey;
  Survey survey(const Snapshot& part) const;
  void list_pockets(const Snapshot& part);
  void measure_air(Snapshot& part, const std::vector<bool>& is_new) const;

  const Case& setup_;
  const Mould& mould_;
  In<Index> holder_;
  bool has_new_holders_ = false;
  Out<double> airway_;  ///< the lowest pressure of the open vents on each node, or `forever`
  Out<Index> pocket_of_;
  Out<double> open_pressure_;
  NodeSets pockets_;
  Out<double> losses_;
  Out<double> gains_;
  mutable Scratch<double> shares_{"sprue::infusion::drain_shares"};
};

}  // namespace sprue::infusion
