#pragma once

#include "physics/infusion/gate_control.hpp"
#include "physics/infusion/outcome.hpp"
#include "physics/infusion/sensors.hpp"
#include "physics/infusion/stepper.hpp"

namespace sprue::infusion {

/// What is kept of a fill as it goes, for its outcome. It borrows all that it is given, and is collective.
class Journal {
 public:
  Journal(const Case& setup, const Mould& mould, const Stepper& stepper, const GateControl& gates);

  /// Comes before the stepper accepts the step. A switch of the gates is a step of no length.
  void note_step(const Snapshot& start, const Snapshot& end);
  void note_instant(const Snapshot& now);
  /// The flow has been smoothed somewhere, from this time on.
  void note_smoothing(double time) { smoothed_from_ = std::min(smoothed_from_, time); }

  void warn_of_cells(const Snapshot& now, Log& log) const;
  void warn_of_pressures(const Snapshot& now, Log& log) const;
  /// Everything but how and when the fill ended.
  Outcome sum_up(const Snapshot& now, const Sensors& sensors) const;
  std::vector<NodeField> fields(const Snapshot& now) const;

  void keep(Archive& archive, const Archive::Roll& nodes);

 private:
  void add_ports(const Snapshot& now, Outcome& outcome) const;
  void add_swelling(const Snapshot& now, Outcome& outcome) const;

  const Case& setup_;
  const Mould& mould_;
  const Stepper& stepper_;
  const GateControl& gates_;
  std::vector<double> peak_pressures_;
  double peak_force_ = 0;
  double peak_in_part_ = 0;  ///< Pa, under a bag
  Out<double> arrival_field_;
  Out<double> shown_pressure_;
  std::optional<Vec3> last_filled_;
  double worst_debt_ = 0;
  double smoothed_from_ = forever;
};

}  // namespace sprue::infusion
