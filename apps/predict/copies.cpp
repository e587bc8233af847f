#include "apps/predict/copies.hpp"

#include <cmath>

namespace sprue::predict {

void Copies::add(const Variant& variant) {
  const Trial& trial = last_.emplace(deck_, folder_, variant, comm_);
  times_.push_back(trial.timed());
  have_converged_ = have_converged_ && trial.has_converged();
}

void Copies::repeat_within(double seconds) {
  if (!last_) return;
  last_->repeat_within(seconds);
  times_.back() = last_->timed();
}

// Iterations scatter by a tenth from mesh to mesh, so all copies count: each twice as much as the one before.
Load Copies::corrected(Load law) const {
  double weight = 1 / (std::exp2(count_of(times_)) - 1);
  for (const Timed& copy : times_) {
    const Cost& counted = copy.load.cost;
    const Cost expected = load_by_law(deck_, copy.load.size).cost;
    for (double Work::*count : {&Work::bytes, &Work::launches, &Work::returns, &Work::exchanges, &Work::sums})
      law.cost.work.*count *= std::pow(counted.work.*count / expected.work.*count, weight);
    law.cost.device_bytes *= std::pow(counted.device_bytes / expected.device_bytes, weight);
    weight *= 2;
  }
  return law;
}

}  // namespace sprue::predict
