#include "apps/predict/fit.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace sprue::predict {
namespace {

// A factor that is twice the usual one counts as much as a time that is missed by 7 %, which is about their noise.
constexpr double pull_to_usual = 0.01;
// Where all meshes lie in the cache, the noise between two of them must not pass for the memory's stalls.
constexpr double pull_of_unseen_stalls = 0.1;
// The cores' efficiency has no usual value, and starts from a guess.
constexpr double pull_to_first_guess = 0.002;
// A GPU's time on a small mesh is nearly all launches, and tells nothing of its efficiency. The three physics have 0.45
// to 1 on Hopper.
constexpr double usual_efficiency_of_gpu = 0.6;

double squared_log(double ratio) { return std::pow(std::log(ratio), 2); }

// The efficiency that meets one time, with the other factors as usual.
double efficiency_for(const Timed& timed, const Crew& crew, const Machine& machine) {
  const auto seconds_at = [&](double efficiency) { return timing_of(timed.load, crew, machine, {efficiency}).total(); };
  const double others = seconds_at(HUGE_VAL);
  constexpr double least_busy = 0.1;  // of the time, however the noise falls
  return (seconds_at(1) - others) / std::max(timed.seconds - others, least_busy * timed.seconds);
}

}  // namespace

Fitness fitness_for(const std::vector<Timed>& times, const Crew& crew, const Machine& machine) {
  const Fitness guess{machine.gpus > 0 ? usual_efficiency_of_gpu
                                       : efficiency_for(times[times.size() / 2], crew, machine)};
  constexpr std::array factors{&Fitness::efficiency, &Fitness::overhead, &Fitness::stalls, &Fitness::waiting};
  const bool leaves_cache = times.back().load.cost.device_bytes > machine.cache;
  const auto pull_of = [&](double Fitness::*factor) {
    if (factor == &Fitness::efficiency && machine.gpus == 0) return pull_to_first_guess;
    return factor == &Fitness::stalls && !leaves_cache ? pull_of_unseen_stalls : pull_to_usual;
  };
  const auto misfit = [&](const Fitness& fitness) {
    double sum = 0;
    for (const Timed& timed : times)
      sum += squared_log(timing_of(timed.load, crew, machine, fitness).total() / timed.seconds);
    for (const auto factor : factors) sum += pull_of(factor) * squared_log(fitness.*factor / guess.*factor);
    return sum;
  };

  // Each factor in turn moves by a hundredth, for as long as that helps.
  constexpr double step = 1.01;
  Fitness best = guess;
  for (bool has_moved = true; has_moved;) {
    has_moved = false;
    for (const auto factor : factors) {
      for (const double change : {step, 1 / step}) {
        Fitness other = best;
        other.*factor *= change;
        if (!(misfit(other) < misfit(best))) continue;
        best = other;
        has_moved = true;
      }
    }
  }
  return best;
}

Fitness fitness_beyond(const std::vector<Timed>& times, const Crew& crew, const Machine& machine) {
  return fitness_for(machine.gpus > 0 ? std::vector{times.back()} : times, crew, machine);
}

}  // namespace sprue::predict
