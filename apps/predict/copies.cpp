#include "apps/predict/copies.hpp"

#include <cmath>

namespace sprue::predict {

Cost corrected(Cost law, const std::vector<Count>& counts) {
  double weight = 1;
  for (const auto& [counted, by_law] : counts) {
    const double share = weight / (std::exp2(count_of(counts)) - 1);
    for (double Work::*kind : {&Work::bytes, &Work::launches, &Work::returns, &Work::exchanges, &Work::sums})
      law.work.*kind *= std::pow(counted.work.*kind / by_law.work.*kind, share);
    law.device_bytes *= std::pow(counted.device_bytes / by_law.device_bytes, share);
    weight *= 2;
  }
  return law;
}

void Copies::start(const Variant& variant) {
  variant_ = variant;
  const Trial& trial = last_.emplace(deck_, folder_, variant_, comm_);
  have_converged_ = trial.has_converged();
  keep(trial);
}

bool Copies::refine() {
  ++variant_.refinements;
  try {
    if (const Trial& trial = last_.emplace(deck_, folder_, variant_, comm_); trial.has_converged()) {
      keep(trial);
      return true;
    }
  } catch (const std::exception&) {
    if (current_error().status() == Status::internal_error) throw;
  }
  last_.reset();
  return false;
}

void Copies::keep(const Trial& trial) {
  const Load& load = times_.emplace_back(trial.timed()).load;
  counts_.push_back({load.cost, load_by_law(deck_, load.size).cost});
}

void Copies::repeat_within(double seconds) {
  if (!last_) return;
  last_->repeat_within(seconds);
  times_.back() = last_->timed();
}

}  // namespace sprue::predict
