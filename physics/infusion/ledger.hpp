#pragma once

#include "physics/infusion/air.hpp"

namespace sprue::infusion {

/// Books what the solves have found into a Snapshot. It borrows all that it is given, and is collective.
class Ledger {
 public:
  Ledger(const Mould& mould, const Air& air, Pool<double>& fields);

  Snapshot dry_part();
  /// A part that is loaded must have its arrays already.
  void keep(Archive& archive, const Archive::Roll& nodes, bool has_heads, Snapshot& part) const;

  /// The resin that `end`'s impulse has moved: its rooms, its wet nodes and its ports' volumes. The residual of the
  /// solve stays in the wet nodes' room, and is the next step's load, so resin is conserved whatever the solver's
  /// tolerance.
  void book_resin(const Conditions& conditions, const Span& span, const Snapshot& start, const In<double>& load,
                  const In<Flag>& wet, Snapshot& end);
  /// The flows of its pressure and its drift.
  void book_flows(const Conditions& conditions, const Span& span, const In<Flag>& pinned, Snapshot& end);
  /// Gives the open ports the mean flow rates of the step.
  static void take_mean_flows(const Conditions& conditions, const Span& span, const Snapshot& start, Snapshot& end);
  /// From how far each pocket's pressure would have to rise.
  static void book_unrest(const Conditions& conditions, const std::vector<double>& rises, Snapshot& end);

  /// A port is one control volume, whose room and inflow its nodes share by their pore volume.
  struct Share {
    double amount;  ///< over the pore volume
    bool is_full;
  };

 private:
  In<Share> shares_of(const std::vector<double>& amounts, const Snapshot& part);

  const Mould& mould_;
  const Air& air_;
  Pool<double>& fields_;
  Pool<Flag> flags_;
  Scratch<Share> shares_{"sprue::infusion::port_shares"};
};

}  // namespace sprue::infusion
