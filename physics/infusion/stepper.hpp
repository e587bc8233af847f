#pragma once

#include "physics/infusion/ages.hpp"
#include "physics/infusion/conductances.hpp"
#include "physics/infusion/ledger.hpp"
#include "physics/infusion/wet_set.hpp"
#include "physics/infusion/wet_system.hpp"

namespace sprue::infusion {

/// What a trial is for. A glance only tells when something happens, and never becomes the part's course, so its
/// pressures need give no more than a slope.
enum class Purpose : std::uint8_t { course, glance };

/// Takes the part from one instant to a later one. The step is implicit, so it may be of any length, and may be tried
/// again with another. It has no error in time but from gravity, pockets, a bag and the resin's own age.
/// It borrows the case and the mould, whose conductances it changes. Everything here is collective.
class Stepper {
 public:
  Stepper(const Case& setup, Mould& mould);

  /// The part before any gate has opened, with the air drawn down by the vents that are open in `drives`.
  Snapshot dry_part(std::vector<Drive> drives);

  const Conditions& conditions() const { return conditions_; }
  /// Changes the conditions, and returns the instant `now` as it is under them.
  Snapshot switch_to(const std::vector<Drive>& drives, const Snapshot& now);

  Snapshot advance(const Snapshot& start, double time) { return advance_from(start, start, time, Purpose::course); }
  /// The same, for a time between two other trials from that start, which give a head start.
  Snapshot advance_between(const Snapshot& start, const Snapshot& early, const Snapshot& late, double time,
                           Purpose purpose);
  /// Whether the pressures stay as they are from `start` on, for as long as no node fills and no table has a row.
  bool is_steady(const Snapshot& start) const;
  /// An earlier instant of the latest trial, since which no node has filled. The step must be steady.
  Snapshot rewind(const Snapshot& start, const Snapshot& trial, double time);

  /// Takes a trial as the part's course. It brings the pockets and the conductances up to date, and returns the instant
  /// `end` as it is with them: the start of the next step.
  Snapshot accept(const Snapshot& start, const Snapshot& end);
  /// As `stop_drains`. If it returns true, call `switch_to`.
  bool stop_drains(const Snapshot& part);

  const Air& air() const { return air_; }
  const std::optional<Ages>& ages() const { return ages_; }
  const linalg::Effort& effort() const { return system_.effort(); }

  /// With `now`, the start of the next step.
  void keep(Archive& archive, const Archive::Roll& nodes, Snapshot& now);

 private:
  Snapshot advance_from(const Snapshot& start, const Snapshot& near, double time, Purpose purpose);
  Snapshot extrapolate(const Snapshot& start, const Snapshot& near, double time, const Out<double>& impulse) const;
  void set_load(const Span& span, const Snapshot& start);
  void set_heads(Snapshot& part);
  void set_pressure(const Span& span, double tolerance, Snapshot& end);
  void swell(const Span& span, const Snapshot& start, Snapshot& end);
  Snapshot settled(Snapshot now, bool has_new_conductances);
  double ceiling(const Snapshot& now) const;

  const Case& setup_;
  Mould& mould_;
  bool has_pins_;
  Conditions conditions_;
  Air air_;
  Conductances conductances_;
  std::optional<Ages> ages_;
  WetSet wet_set_;
  WetSystem system_;
  Pool<double> fields_;
  Ledger ledger_;

  // Of the owned nodes, but for the floor.
  Out<double> load_;
  Out<double> floor_;
  Out<double> arrears_;
  double arrears_time_ = 0;  ///< the fluid time for which they are due
  Out<double> fixed_swell_;
  Out<double> storage_;
};

}  // namespace sprue::infusion
