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
  March(const std::vector<Iteration*>& stages, const Watch& watch, const IterationLimits& limits,
        const std::optional<TimeSpan>& time, Recorder& recorder, Log& log)
      : stages_(stages),
        watch_(watch),
        limits_(limits),
        time_(time),
        recorder_(recorder),
        log_(log),
        largest_(watch.equations.size()) {
    std::vector<std::string> columns{"iteration"};
    if (time) columns.insert(columns.begin(), "time");
    for (const std::string& equation : watch.equations) columns.push_back("residual." + equation);
    columns.insert(columns.end(), watch.quantities.begin(), watch.quantities.end());
    recorder.begin_history(columns);
  }

  Ending run() {
    if (!time_) {
      settle();
      return ending_;
    }
    const std::int64_t steps = time_->steps();
    offer_frame();
    while (ending_.steps < steps && ending_.kind == Ending::Kind::converged) {
      ending_.time = time_->end * (static_cast<double>(++ending_.steps) / static_cast<double>(steps));
      settle();
      record();
      offer_frame();
      log_.progress(fmt::format("{} of {}", words::duration(ending_.time), words::duration(time_->end)));
    }
    return ending_;
  }

 private:
  std::optional<TimeStep> time_step() const {
    if (!time_) return {};
    const double rate = static_cast<double>(time_->steps()) / time_->end;
    return ending_.steps == 1 ? TimeStep{rate} : TimeStep{1.5 * rate, 4.0 / 3, -1.0 / 3};
  }

  void settle() {
    last_iteration_ = ending_.iterations + limits_.max_iterations;
    worst_error_ = 0;
    for (stage_ = 0; stage_ < stages_.size(); ++stage_) {
      stages_[stage_]->begin(time_step());
      note_residuals();
      ending_.kind = iterate();
      ending_.error = worst_error_ = std::max(worst_error_, ending_.error);
      if (ending_.kind == Ending::Kind::converged) continue;
      ending_.where = stages_[stage_]->busiest_place();
      return;
    }
  }

  Ending::Kind iterate() {
    settling_ = {};
    first_size_ = 0;
    ending_.error = std::numeric_limits<double>::infinity();
    for (done_in_stage_ = 0; ending_.iterations < last_iteration_; ++done_in_stage_) {
      recorder_.waypoint([this](Archive& archive) { keep(archive); });
      Iteration& stage = *stages_.at(stage_);
      const Progress progress = stage.improve();
      ++ending_.iterations;
      if (!time_) record();
      if (done_in_stage_ < first_iterations) first_size_ = std::max(first_size_, progress.size);
      if (!std::isfinite(progress.change) || !(progress.size <= most_growth * first_size_)) {
        ending_.error = std::numeric_limits<double>::infinity();
        return Ending::Kind::diverged;
      }
      ending_.error = settling_.after(progress.change);
      if (ending_.error <= limits_.tolerance) ending_.error = std::max(ending_.error, stage.defect());
      if (ending_.error <= limits_.tolerance) return Ending::Kind::converged;
      if (!time_) log_.progress(fmt::format("Iteration {}: a change of {:.1e}", ending_.iterations, progress.change));
    }
    return Ending::Kind::out_of_iterations;
  }

  void keep(Archive& archive) {
    archive.keep("march", ending_.steps, ending_.time, ending_.iterations, last_iteration_, worst_error_, stage_,
                 done_in_stage_, first_size_, largest_);
    settling_.keep(archive);
    for (Iteration* stage : stages_) stage->keep(archive);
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

  const std::vector<Iteration*>& stages_;
  const Watch& watch_;
  IterationLimits limits_;
  std::optional<TimeSpan> time_;
  Recorder& recorder_;
  Log& log_;
  std::vector<double> largest_;
  Ending ending_;
  // Of the time step.
  std::int64_t last_iteration_ = 0;
  double worst_error_ = 0;
  std::size_t stage_ = 0;
  // Of the stage.
  int done_in_stage_ = 0;
  double first_size_ = 0;
  Settling settling_;
};

}  // namespace

Ending march(const std::vector<Iteration*>& stages, const Watch& watch, const IterationLimits& limits,
             const std::optional<TimeSpan>& time, Recorder& recorder, Log& log) {
  return March(stages, watch, limits, time, recorder, log).run();
}

}  // namespace sprue
