#pragma once

#include "physics/infusion/wet_set.hpp"
#include "physics/infusion/wet_system.hpp"

namespace sprue::infusion {

/// A port is one control volume, whose room and inflow its nodes share by their pore volume.
struct PooledShare {
  double room;    ///< over the pore volume
  double inflow;  ///< over the pore volume, 1/s
  bool is_full;
  bool is_vent;
};

/// Takes the part from one instant to a later one, under constant conditions. The step is implicit and has no error
/// in time, so it may be of any length, and may be tried again with another. Everything here is collective.
class Stepper {
 public:
  Stepper(const Mould& mould, Front front, const linalg::Settings& settings);

  /// The part before any gate has opened.
  Snapshot dry_part();

  const Conditions& conditions() const { return conditions_; }
  /// Changes the conditions, and returns the instant `now` as it is under them.
  Snapshot switch_to(const std::vector<PortSetting>& ports, const Snapshot& now);

  Snapshot advance(const Snapshot& start, double time) { return advance_from(start, start, time); }
  /// The same, for a time between two other trials from that start, which give a head start.
  Snapshot advance_between(const Snapshot& start, const Snapshot& early, const Snapshot& late, double time);
  /// An earlier instant of the latest trial, since which no node has filled.
  Snapshot rewind(const Snapshot& start, const Snapshot& trial, double time);

  const linalg::Effort& effort() const { return system_.effort(); }

 private:
  Snapshot advance_from(const Snapshot& start, const Snapshot& near, double time);
  Snapshot extrapolate(const Snapshot& start, const Snapshot& near, double time, const Out<double>& impulse) const;
  void balance(const Snapshot& start, const In<Flag>& wet, Snapshot& end);

  const Mould& mould_;
  Front front_;
  Conditions conditions_;
  WetSet wet_set_;
  WetSystem system_;
  Pool<double> fields_;
  Pool<Flag> flags_;
  Scratch<PooledShare> pooled_{"sprue::infusion::pooled"};
};

}  // namespace sprue::infusion
