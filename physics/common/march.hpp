#pragma once

// The loops of flow and heat: over the time steps, and within each until it has settled.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/base/log.hpp"
#include "core/results/recorder.hpp"
#include "physics/common/controls.hpp"
#include "physics/common/measures.hpp"

namespace sprue {

/// A backward difference: the rate of change is `rate` times the distance from a mixture of the last two states.
/// It is of second order from the second step on.
struct TimeStep {
  double rate = 0;  ///< 1/s
  double of_last = 1;
  double of_one_before = 0;
};

struct Progress {
  /// Relative, and not finite if the iteration broke down. It has then kept its last state.
  double change = 0;
  /// Of the state, in any fixed unit. Its growth shows divergence.
  double size = 0;
};

/// A set of equations that is solved by repeated improvement. Every function is collective.
class Iteration {
 public:
  Iteration() = default;
  Iteration(const Iteration&) = delete;
  Iteration& operator=(const Iteration&) = delete;
  virtual ~Iteration() = default;

  /// Comes before each series of improvements. In a transient run, the state so far becomes the last one.
  virtual void begin(const std::optional<TimeStep>& step) = 0;
  virtual Progress improve() = 0;
  /// A relative error that shows in the state itself, however little that changes. It is asked for only once the
  /// changes are within the tolerance.
  virtual double defect() = 0;
  /// The centre of the cell that changed most in the last improvement.
  virtual Vec3 busiest_place() const = 0;
  /// Its state between two improvements.
  virtual void keep(Archive& archive) = 0;
};

/// The columns of history.csv, and the fields of a time series. Its functions are collective.
struct Watch {
  std::vector<std::string> equations;
  std::function<std::vector<double>()> residuals;  ///< a norm for each equation, in any fixed unit
  std::vector<std::string> quantities;
  std::function<std::vector<double>()> readings;
  std::function<std::vector<CellField>()> fields = {};
};

/// Collective. In each time step, or once, it settles one stage after the other. The history has a row for each step,
/// or for each iteration of a steady run.
Ending march(const std::vector<Iteration*>& stages, const Watch& watch, const IterationLimits& limits,
             const std::optional<TimeSpan>& time, Recorder& recorder, Log& log);

}  // namespace sprue
