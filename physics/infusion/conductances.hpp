#pragma once

#include "physics/infusion/heads.hpp"

namespace sprue::infusion {

/// Keeps the mould's matrix up to date with what changes it between steps. It borrows the mould.
class Conductances {
 public:
  /// Unless `may_change`, it keeps no copy, and only `plain` may be used.
  Conductances(Mould& mould, bool may_change);

  /// The values for dry fabric and fresh resin, to be changed. After that, or a change to the arrays below, call
  /// `refresh`.
  const Out<double>& plain() {
    is_as_assembled_ = false;
    return plain_;
  }
  /// Factors for each owned node and ghost: on the fabric under the bag, and on all for the resin's age.
  const Out<double>& of_bag() const { return of_bag_; }
  const Out<double>& of_age() const { return of_age_; }
  In<Flag> pinned() const { return pinned_; }
  /// Collective.
  void refresh();

  /// Collective. Capillarity holds resin in a fabric, so a front does not recede, and a vent gives nothing back. The
  /// nodes where either would happen are pinned: cut off until the pressure rises again. So are the dry nodes with a
  /// head above `ceiling`, which no gate could reach. Returns whether the pins have changed.
  bool revise_pins(const Heads& heads, const Air& air, const Snapshot& part, double ceiling);

  /// Puts this on the diagonal of the owned nodes, in place of what was put there before.
  void set_storage(const In<double>& storage);

  /// Collective.
  void keep(Archive& archive, const Archive::Roll& nodes);

 private:
  Mould& mould_;
  bool may_change_;
  Out<double> plain_;
  bool is_as_assembled_ = true;
  Out<double> of_bag_;
  Out<double> of_age_;
  Out<Flag> pinned_;
  Out<double> lowest_;
};

}  // namespace sprue::infusion
