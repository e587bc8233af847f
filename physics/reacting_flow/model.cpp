#include "physics/reacting_flow/model.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/format.h>

#include "core/base/machine.hpp"
#include "core/base/words.hpp"
#include "core/device/session.hpp"
#include "physics/reacting_flow/cells.hpp"
#include "physics/reacting_flow/report.hpp"
#include "physics/reacting_flow/stepper.hpp"

namespace sprue::reacting_flow {
namespace {

// The history has every step, or one in each such share of the run where they are shorter.
constexpr double finest_history = 1.0 / 5000;

// Of a point: its cell, its fields, and what their files and the page need meanwhile.
double host_bytes(const Case& setup) { return 250 + 8.0 * setup.species(); }

void refuse_what_cannot_fit(const Case& setup, const Communicator& comm) {
  const Block block = Blocks(setup.grid, comm.size()).of(comm.rank());
  const double arrays = DeviceField::bytes_for(setup, block);
  const double points = 1.0 * block.count[0] * block.count[1] * block.count[2];
  const std::optional<Gpu> gpu = gpu_in_use();
  const double needed =
      gpu ? arrays * gpu->ranks : (arrays + points * host_bytes(setup)) * std::min(comm.size(), placement().ranks);
  const double at_hand = gpu ? gpu->memory : static_cast<double>(memory_limit());
  comm.agree_on([&] {
    if (needed > at_hand || points > std::numeric_limits<Index>::max() / 8.0)
      throw InputError(
          setup.grid_place,
          fmt::format("{} of {} species need {}, and the {} has {}", words::count(setup.grid.point_count(), "point"),
                      setup.species(), words::memory(needed), gpu ? "GPU" : "machine", words::memory(at_hand)),
          "Give fewer points, or run on more machines or GPUs.");
  });
}

// Chooses each step by the errors of the last two. Its gains are low, since the fastest reaction often holds the steps
// at the limit of stability. With the usual 0.7 and 0.4 they swing about it, and a quarter of them fail.
class Pace {
 public:
  double next(const Glance& glance, double left) const {
    const double step = std::min(wanted_, stable_step(glance));
    return step >= left ? left : std::min(step, left / 2);
  }

  /// Whether the step holds.
  bool judge(double step, double misfit) {
    const double error = std::max(misfit, 1e-8);
    const bool holds = misfit <= 1;
    const double growth =
        holds ? std::pow(error / aim, -0.29 / 4) * std::pow(last_error_ / aim, 0.24 / 4) : 0.9 / std::cbrt(error);
    // One that was cut short to meet a time says little about the next.
    wanted_ = std::max(holds && growth > 1 ? std::min(wanted_, 100 * step) : 0, step * std::clamp(growth, 0.1, 3.0));
    if (holds) last_error_ = std::max(error, 1e-4);
    return holds;
  }

  auto members() { return std::tie(wanted_, last_error_); }

 private:
  static constexpr double aim = 0.25;  // of the tolerance

  double wanted_ = 1e-10;
  double last_error_ = 1;
};

class ReactingFlow : public Simulation {
 public:
  ReactingFlow(Case setup, const Communicator& comm)
      : setup_(std::move(setup)),
        comm_(comm),
        stepper_(setup_, comm),
        probes_(setup_, stepper_.block(), stepper_.gas().box()),
        part_(cells_about(setup_.grid, stepper_.block())) {}

  std::vector<std::string> describe() const override { return describe_case(setup_); }
  const Part* own_part() const override { return &part_; }

  Results solve(Recorder& recorder, Log& log) override {
    const DeviceField& gas = stepper_.gas();
    recorder.begin_history(history_columns(setup_));
    course_.glance = stepper_.look();
    const Totals first = totals_of(setup_.grid, gas, comm_);
    for (;; advance(std::min(setup_.end, recorder.next_frame_time()), recorder)) {
      const bool has_ended = course_.time >= setup_.end || course_.glance.broken || course_.stuck;
      if (recorder.wants_course() && (course_.time >= next_row_ || has_ended)) {
        recorder.add_row(history_row(setup_, course_, probes_.read(gas.field(), comm_)));
        next_row_ = course_.time + finest_history * setup_.end;
      }
      if (has_ended) break;
      if (recorder.wants_frame(course_.time)) recorder.add_frame(course_.time, {}, fields_of(setup_, gas));
      log.progress(fmt::format("{} of the time, {}, at most {} K", words::percent(course_.time / setup_.end),
                               words::count(course_.steps, "step"), words::number(course_.glance.peak_temperature)));
    }
    log.end_progress();
    Results results =
        report(setup_, course_, probes_.read(gas.field(), comm_), first, totals_of(setup_.grid, gas, comm_));
    if (recorder.wants_course()) results.cell_fields = fields_of(setup_, gas);
    return results;
  }

  // The steps start short, and have found their length after some forty.
  std::optional<Forecast> forecast() override {
    const Stopwatch watch;
    Recorder idle;
    course_.glance = stepper_.look();
    while (course_.steps < 40 && course_.time < setup_.end && !course_.stuck && !course_.glance.broken)
      advance(setup_.end, idle);
    const double tried = std::max(1.0, static_cast<double>(course_.steps));
    const double steps = tried + (course_.step > 0 ? (setup_.end - course_.time) / course_.step : 0);
    const auto points = static_cast<double>(setup_.grid.point_count());
    const double arrays = comm_.sum(DeviceField::bytes_for(setup_, stepper_.block()));
    return Forecast{watch.seconds() * steps / tried, 0, arrays + (runs_on_gpu ? 0 : points * host_bytes(setup_)), 0,
                    std::ceil(points / 128)};
  }

 private:
  // By one step that holds, unless there is none.
  void advance(double until, Recorder& recorder) {
    // A frame that is due at the end, but for rounding, is the end's.
    if (until >= setup_.end * (1 - 1e-10)) until = setup_.end;
    for (bool holds = false; !holds && !course_.stuck;) {
      const double step = pace_.next(course_.glance, until - course_.time);
      const Misfit misfit = stepper_.attempt(step);
      holds = pace_.judge(step, misfit.size);
      if (holds) {
        stepper_.accept(step * course_.glance.crossings);
        course_.time = step == until - course_.time ? until : course_.time + step;
        course_.step = step;
        course_.error = misfit.size * setup_.tolerance;
        longest_step_ = std::max(longest_step_, step);
      } else if (step < 1e-6 * std::min(longest_step_, 1e-8)) {
        course_.stuck = misfit.position;
      }
      ++(holds ? course_.steps : course_.rejected);
      if (holds) recorder.waypoint([this](Archive& archive) { keep(archive); });
      course_.glance = stepper_.look();
    }
  }

  void keep(Archive& archive) {
    archive.keep("course", course_.time, course_.step, course_.error, course_.steps, course_.rejected, pace_,
                 longest_step_, next_row_);
    stepper_.gas().keep(archive);
  }

  Case setup_;
  Communicator comm_;
  Stepper stepper_;
  Probes probes_;
  Part part_;
  Pace pace_;
  Course course_;
  double longest_step_ = 1e-12;
  double next_row_ = 0;  // the time of the history's
};

std::unique_ptr<Simulation> set_up(const Entry& deck, const Premises& premises, Log& log) {
  Case setup;
  premises.comm.agree_on([&] { setup = read_case(deck, premises, log); });
  refuse_what_cannot_fit(setup, premises.comm);
  if (const int busy = Blocks(setup.grid, premises.comm.size()).count(); busy < premises.comm.size())
    log.notice(fmt::format("The grid is cut into {}, so the other ranks are idle.", words::count(busy, "block")));
  return std::make_unique<ReactingFlow>(std::move(setup), premises.comm);
}

}  // namespace

Physics physics() { return {"reacting_flow", deck_keys(), nullptr, {}, nullptr, set_up}; }

}  // namespace sprue::reacting_flow
