#pragma once

#include <functional>
#include <limits>
#include <string>
#include <vector>

#include "core/results/archive.hpp"
#include "core/results/results.hpp"

namespace sprue {

/// A run of one rank's rows of a linear system.
struct SystemRows {
  std::vector<Offset> starts;        ///< from 0
  std::vector<GlobalIndex> columns;  ///< the ranks' rows are numbered through
  std::vector<double> values;
  std::vector<double> load;
};

/// One rank's share of a linear system, which is too large to copy whole.
struct SymmetricSystem {
  Index rows = 0;
  Offset entries = 0;
  std::function<SystemRows(Index begin, Index end)> fetch;
};

/// Takes a run's history as it happens. Every rank calls it with the same values, apart from the fields and
/// the states. This one keeps nothing.
class Recorder {
 public:
  Recorder() = default;
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  virtual ~Recorder() = default;

  /// Whether the history and the fields will be read. If not, a physics may spare itself work that serves only them.
  virtual bool wants_course() const { return true; }
  /// The same for a result, by its dotted key. Highlights, defects and warnings are always read.
  virtual bool wants_result(const std::string& /*key*/) const { return true; }

  /// Collective. Marks a place in the solve's loop from which it could go on. `list` names all that it would need, and
  /// is called only when a checkpoint is due. If the run has been told to stop, this then throws. After a restart, the
  /// first call loads the state instead, and whatever was recorded before it is dropped.
  virtual void waypoint(const Archive::Listing& /*list*/) {}

  /// Collective. Names the columns, once, before the first row.
  virtual void begin_history(const std::vector<std::string>& /*columns*/) {}
  /// Collective. One value for each column, in SI.
  virtual void add_row(const std::vector<double>& /*values*/) {}

  /// When it next wants the fields, s. A physics gives them at that time, or as soon after it as it can.
  virtual double next_frame_time() const { return std::numeric_limits<double>::infinity(); }
  /// Allows for the rounding of times that were meant to be the same.
  bool wants_frame(double time) const { return next_frame_time() <= time * (1 + 1e-10); }
  /// Collective.
  virtual void add_frame(double /*time*/, const std::vector<NodeField>& /*fields*/,
                         const std::vector<CellField>& /*cell_fields*/) {}

  /// Collective. For other programs to solve.
  virtual void add_system(const SymmetricSystem& /*system*/) {}

  /// Collective. Names the columns of a table of states, which may be too long to hold. It is whole after `end_states`.
  virtual void begin_states(const std::vector<std::string>& /*columns*/) {}
  /// Collective. This rank's share of the next rows, one after another. Each begins with its state's number, and has a
  /// value for each column after that.
  virtual void add_states(const std::vector<double>& /*rows*/) {}
  virtual void end_states() {}
};

}  // namespace sprue
