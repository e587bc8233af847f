#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "physics/infusion/conditions.hpp"

namespace sprue::infusion {

/// What the operator and the pumps do: which gates and vents are open, and how each is driven.
class GateControl {
 public:
  /// It borrows the case.
  explicit GateControl(const Case& setup);

  /// When the resin reached each sensor, and filled each vent.
  const std::vector<std::optional<double>>& arrivals() const { return arrivals_; }
  const std::vector<std::optional<double>>& vent_arrivals() const { return vent_arrivals_; }
  void note_arrival(Index sensor, double time) { arrivals_[sensor] = time; }
  void note_vent_arrival(Index vent, double time) { vent_arrivals_[vent] = time; }
  /// Notes the ports that have passed the volume at which they close.
  void note_volumes(const Snapshot& part);
  /// Whether anything opens or closes by this sensor, or this vent.
  bool waits_for_sensor(Index sensor) const;
  bool waits_for_vent(Index vent) const;
  /// The `injected` volume at which a port is yet to close, if any. A vent's is below 0.
  std::optional<double> awaited_volume(Index port) const;

  /// Of every gate and then every vent.
  std::vector<Drive> drives(double time) const;
  /// The first time after `time` at which a port is set to open or close, or a gate's table has a row.
  double next_timed_change(double time) const;
  /// When a vent will have let out its volume, if the flows stay as they are.
  double next_vent_volume(const Snapshot& part) const;
  /// Whether something is still to come that could set the resin going again.
  bool changes_later(const Snapshot& part) const;

  /// The absolute pressure of an open gate ahead of its hose, which for a pump may be past its limit.
  double source_pressure(Index gate, Drive drive, const Snapshot& part) const;
  /// Whether a pump has surely passed its limit, whatever the solves' errors. With round numbers in a deck it may well
  /// stand exactly at the limit, and must not be switched to and fro.
  bool is_past_limit(Index pump, const Snapshot& part) const;
  /// Puts pumps that are past their limit at it, and takes those off it that would exceed their rate.
  /// True if any has changed.
  bool revise_limits(const Conditions& conditions, const Snapshot& part);

  void keep(Archive& archive) { archive.keep("gates", volume_times_, arrivals_, vent_arrivals_, is_at_limit_); }

 private:
  double margin() const { return 100 * std::max(setup_.solver.tolerance, 1e-8); }
  double moment(const Trigger& trigger, Index port) const;
  double opening(Index port) const;
  double closing(Index port) const;
  double next_row(Index gate, double time) const;
  bool is_open(Index port, double time) const { return opening(port) <= time && time < closing(port); }

  const Case& setup_;
  Index gates_;
  // Of each port.
  std::vector<std::optional<Trigger>> opens_;
  std::vector<std::optional<Trigger>> closes_;
  std::vector<std::optional<double>> volume_times_;

  std::vector<std::optional<double>> arrivals_;
  std::vector<std::optional<double>> vent_arrivals_;
  std::vector<bool> is_at_limit_;
};

}  // namespace sprue::infusion
