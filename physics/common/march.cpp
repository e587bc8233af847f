#include "physics/common/march.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "physics/common/settling.hpp"

namespace sprue {
namespace {

// A state that has grown this much since its first iterations will not come back.
constexpr double most_growth = 1e5;
constexpr int first_iterations = 2;

class March {
 public:
  March(const Watch& watch, const IterationLimits& limits, const std::optional<TimeSpan>& time, Recorder& recorder,
        Log& log)
      : watch_(watch), limits_(limits), time_(time), recorder_(recorder), log_(log), largest_(watch.equations.size()) {
    std::vector<std::string> columns{"iteration"};
    if (time) columns.insert(columns.begin(), "time");
    for (const std::string& equation : watch.equations) columns.push_back("residual." + equation);
    columns.insert(columns.end(), watch.quantities.begin(), watch.quantities.end());
    recorder.begin_history(columns);
  }

  Ending run(const std::vector<Iteration*>& stages) {
    if (!time_) {
      settle(stages, {});
      return ending_;
    }
    const std::int64_t steps = time_->steps();
    const double rate = static_cast<double>(steps) / time_->end;
    offer_frame();
    while (ending_.steps < steps && ending_.kind == Ending::Kind::converged) {
      ending_.time = time_->end * (static_cast<double>(++ending_.steps) / static_cast<double>(steps));
      settle(stages, ending_.steps == 1 ? TimeStep{rate} : TimeStep{1.5 * rate, 4.0 / 3, -1.0 / 3});
      record();
      offer_frame();
      log_.progress(fmt::format("{} of {}", words::duration(ending_.time), words::duration(time_->end)));
    }
    return ending_;
  }

 private:
  void settle(const std::vector<Iteration*>& stages, const std::optional<TimeStep>& step) {
    const std::int64_t last = ending_.iterations + limits_.max_iterations;
    double worst = 0;
    for (Iteration* stage : stages) {
      stage->begin(step);
      note_residuals();
      ending_.kind = iterate(*stage, last);
      ending_.error = worst = std::max(worst, ending_.error);
      if (ending_.kind == Ending::Kind::converged) continue;
      ending_.where = stage->busiest_place();
      return;
    }
  }

  Ending::Kind iterate(Iteration& stage, std::int64_t last) {
    Settling settling;
    double first_size = 0;
    ending_.error = std::numeric_limits<double>::infinity();
    for (int done = 0; ending_.iterations < last; ++done) {
      const Progress progress = stage.improve();
      ++ending_.iterations;
      if (!time_) record();
      if (done < first_iterations) first_size = std::max(first_size, progress.size);
      if (!std::isfinite(progress.change) || !(progress.size <= most_growth * first_size)) {
        ending_.error = std::numeric_limits<double>::infinity();
        return Ending::Kind::diverged;
      }
      ending_.error = settling.after(progress.change);
      if (ending_.error <= limits_.tolerance) ending_.error = std::max(ending_.error, stage.defect());
      if (ending_.error <= limits_.tolerance) return Ending::Kind::converged;
      if (!time_) log_.progress(fmt::format("Iteration {}: a change of {:.1e}", ending_.iterations, progress.change));
    }
    return Ending::Kind::out_of_iterations;
  }

  // Returns each over the largest that it has been.
  std::vector<double> note_residuals() {
    std::vector<double> residuals = watch_.residuals();
    for (std::size_t k = 0; k < residuals.size(); ++k) {
      largest_[k] = std::max(largest_[k], residuals[k]);
      if (largest_[k] > 0) residuals[k] /= largest_[k];
    }
    return residuals;
  }

  void record() {
    std::vector<double> row{static_cast<double>(ending_.iterations)};
    if (time_) row.insert(row.begin(), ending_.time);
    for (const std::vector<double>& more : {note_residuals(), watch_.readings()})
      row.insert(row.end(), more.begin(), more.end());
    recorder_.add_row(row);
  }

  void offer_frame() {
    if (recorder_.wants_frame(ending_.time)) recorder_.add_frame(ending_.time, {}, watch_.fields());
  }

  const Watch& watch_;
  IterationLimits limits_;
  std::optional<TimeSpan> time_;
  Recorder& recorder_;
  Log& log_;
  std::vector<double> largest_;
  Ending ending_;
};

}  // namespace

Ending march(const std::vector<Iteration*>& stages, const Watch& watch, const IterationLimits& limits,
             const std::optional<TimeSpan>& time, Recorder& recorder, Log& log) {
  return March(watch, limits, time, recorder, log).run(stages);
}

}  // namespace sprue
