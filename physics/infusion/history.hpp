#pragma once

#include "core/results/recorder.hpp"
#include "physics/infusion/sensors.hpp"

namespace sprue::infusion {

/// Collective. Refuses a `time.step` that is far too short even for the fastest fill that the gates could give.
void refuse_endless_history(const Case& setup, const Mould& mould);

/// The rows of a fill's history: one at each multiple of `time.step`, or else one a step, and one at each end.
/// Everything but `next_row_time` is collective.
class History {
 public:
  History(const Case& setup, const Mould& mould, const Sensors& sensors, Recorder& recorder);

  /// The time at which a step must end, for a row; infinity if rows follow the steps.
  double next_row_time() const;
  /// Writes a row if one is due.
  void after_step(const Snapshot& part);
  /// Writes a row unless this instant has one.
  void at_end(const Snapshot& part);

  void keep(Archive& archive) { archive.keep("history", rows_, last_time_); }

 private:
  void write(const Snapshot& part);

  const Case& setup_;
  const Mould& mould_;
  const Sensors& sensors_;
  Recorder& recorder_;
  std::int64_t rows_ = 0;
  double last_time_ = -1;
};

}  // namespace sprue::infusion
