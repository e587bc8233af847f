#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "physics/infusion/conditions.hpp"

namespace sprue::infusion {

/// What the operator and the pumps do: which gates are open, and how each is driven.
class GateControl {
 public:
  /// It borrows the case.
  explicit GateControl(const Case& setup);

  /// When the resin reached each sensor.
  const std::vector<std::optional<double>>& arrivals() const { return arrivals_; }
  void note_arrival(Index sensor, double time) { arrivals_[sensor] = time; }
  /// Whether a gate opens or closes by this sensor.
  bool is_trigger(Index sensor) const;

  /// Of every gate and then every vent.
  std::vector<PortSetting> settings(double time) const;
  /// The first time after `time` at which a gate is set to open or close; infinity if there is none.
  double next_timed_change(double time) const;
  /// Whether a gate is set to open at a later time, and has not been closed beforehand.
  bool opens_later(double time) const;

  /// A gate's pressure or a pump's limit, above the cavity pressure; infinity for a pump without one.
  double highest_pressure(Index gate) const;
  /// The pressure that a pump has surely passed its limit at, whatever the solves' errors. With round numbers in a
  /// deck it may well stand exactly at the limit, and must not be switched to and fro.
  double past_limit(Index gate) const { return highest_pressure(gate) * (1 + margin()); }
  /// Puts pumps that are over their limit at it, and takes those off it that would exceed their rate.
  /// True if any has changed.
  bool revise_limits(const Conditions& conditions, const Snapshot& part);

 private:
  double margin() const { return 100 * std::max(setup_.solver.tolerance, 1e-8); }
  bool has_fired(const Trigger& trigger, double time) const;
  bool is_open(const Gate& gate, double time) const;

  const Case& setup_;
  std::vector<std::optional<double>> arrivals_;
  std::vector<bool> is_at_limit_;
};

}  // namespace sprue::infusion
