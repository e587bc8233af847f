#include "apps/predict/copies.hpp"

#include <cmath>

namespace sprue::predict {

Cost corrected(Cost law, const std::vector<Count>& counts) {
  double weights = 0;
  for (const Count& count : counts) weights += std::exp2(count.refinements);
  for (const auto& [counted, by_law, refinements] : counts) {
    const double share = std::exp2(refinements) / weights;
    for (double Work::*kind : {&Work::bytes, &Work::launches, &Work::returns, &Work::exchanges, &Work::sums})
      law.work.*kind *= std::pow(counted.work.*kind / by_law.work.*kind, share);
    law.device_bytes *= std::pow(counted.device_bytes / by_law.device_bytes, share);
  }
  return law;
}

void Copies::start(const Variant& variant) {
  variant_ = variant;
  const Trial& trial = last_.emplace(deck_, folder_, variant_, comm_);
  have_converged_ = trial.has_converged();
  count(trial);
  times_.push_back(trial.timed());
}

bool Copies::refine() {
  const Variant finer{variant_.coarseness, variant_.refinements + 1};
  solve_or_leave_out(finer, last_);
  if (!last_) return false;
  variant_ = finer;
  count(*last_);
  times_.push_back(last_->timed());
  return true;
}

void Copies::count_neighbour() {
  constexpr double longer_cells = 1.1;
  std::optional<Trial> trial;
  solve_or_leave_out({longer_cells * variant_.coarseness, variant_.refinements}, trial);
  if (trial) count(*trial);
}

void Copies::solve_or_leave_out(const Variant& variant, std::optional<Trial>& trial) const {
  try {
    if (trial.emplace(deck_, folder_, variant, comm_).has_converged()) return;
  } catch (const std::exception&) {
    if (current_error().status() == Status::internal_error) throw;
  }
  trial.reset();
}

void Copies::count(const Trial& trial) {
  const Load& load = trial.timed().load;
  counts_.push_back({load.cost, load_by_law(deck_, load.size).cost, variant_.refinements});
}

void Copies::repeat_within(double seconds) {
  if (!last_) return;
  last_->repeat_within(seconds);
  times_.back() = last_->timed();
}

}  // namespace sprue::predict
