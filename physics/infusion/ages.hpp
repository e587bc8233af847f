#pragma once

#include "linalg/solver/solver.hpp"
#include "physics/infusion/heads.hpp"

namespace sprue::infusion {

/// When the resin in each node passed a gate. Resin that meets in a node mixes. It borrows the resin and the mould,
/// and its functions are collective.
class Ages {
 public:
  Ages(const Resin& resin, const Mould& mould);

  /// Carries the times along with the flows of a step, implicitly and upwind. `heads` are those of its start.
  void follow(const Heads& heads, const Snapshot& start, const Snapshot& end, double fluid_time);
  /// A gate opens, and the empty fabric is about to meet fresh resin.
  void begin_front(const Snapshot& now) { set_front(now, now.time); }
  /// For each owned node and ghost, the fresh viscosity over that of its resin.
  void find_fluidities(const Snapshot& part, const Out<double>& fluidities) const;
  /// The mean of those times over the front, weighted by its flow.
  double front_birth() const { return front_birth_; }
  /// For each owned node and ghost, s. A dry one has the front's.
  In<double> births() const { return births_; }

  void keep(Archive& archive, const Archive::Roll& nodes);

 private:
  void set_front(const Snapshot& part, double birth);

  const Resin& resin_;
  const Mould& mould_;
  In<Schedule::Row> viscosities_;
  Out<double> births_;
  Out<double> squares_;
  Out<double> values_;
  Out<double> load_;
  Out<double> load_of_squares_;
  linalg::Solver solver_;
  double front_birth_ = 0;
};

}  // namespace sprue::infusion
