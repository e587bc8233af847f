#include "linalg/krylov/anderson.hpp"

#include <algorithm>

#include "core/device/keeping.hpp"
#include "linalg/dense/symmetric.hpp"

namespace sprue::linalg {
namespace {

// Keeps the weights small where the changes are nearly dependent.
constexpr double damping = 1e-6;

void record_changes(const In<double>& step, const In<double>& proposed, const In<double>& taken,
                    const Out<double>& step_change, const Out<double>& target_change) {
  Kokkos::parallel_for(
      "sprue::anderson::record_changes", Range(0, size_of(step)), KOKKOS_LAMBDA(Index i) {
        step_change(i) = step(i) - proposed(i);
        target_change(i) = taken(i) + step_change(i);
      });
}

}  // namespace

std::vector<double> Anderson::best_weights(const In<double>& step, int newest, int count) {
  const std::vector<double> with_newest = step_changes_.dots(comm_, head(step_changes_[newest], step.size()), count);
  SmallSymmetric normal(count);
  for (int k = 0; k < count; ++k) products_[k * depth_ + newest] = products_[newest * depth_ + k] = with_newest[k];
  for (int row = 0; row < count; ++row)
    for (int column = 0; column < count; ++column)
      normal(row, column) = products_[row * depth_ + column] * (row == column ? 1 + damping : 1);
  std::vector<double> weights = normal.solve(step_changes_.dots(comm_, step, count));
  std::transform(weights.begin(), weights.end(), weights.begin(), std::negate<>());
  return weights;
}

void Anderson::accelerate(const Out<double>& step, double longest) {
  const Out<double> proposed = proposed_.take(step.size());
  const Out<double> taken = taken_.take(step.size());
  step_changes_.set_length(step.size());
  target_changes_.set_length(step.size());
  const int newest = (seen_ + depth_ - 1) % depth_;
  if (seen_ > 0) record_changes(step, proposed, taken, step_changes_[newest], target_changes_[newest]);
  copy(step, proposed);
  if (seen_ > 0) target_changes_.add_to(best_weights(step, newest, std::min(seen_, depth_)), step);
  // Where the steps grow on the way to the fixed point, the shortest lies behind. Going there would end in a stall.
  if (seen_ > 0 && comm_.sum(local_dot(step, proposed)) < 0) {
    copy(proposed, step);
    restart();
  }
  if (std::isfinite(longest)) {
    const double length = std::sqrt(comm_.sum(local_dot(step, step)));
    if (length > longest) combine(longest / length, step, 0, step);
  }
  copy(step, taken);
  ++seen_;
}

void Anderson::keep(Archive& archive, const std::string& name, std::size_t length) {
  archive.hint(name, seen_);
  if (seen_ == 0) return;
  archive.hint_list(name + ".products", products_);
  hint(archive, name + ".last", proposed_.take(length), taken_.take(length));
  step_changes_.set_length(length);
  target_changes_.set_length(length);
  for (int k = 0; k < std::min(seen_ - 1, depth_); ++k)
    hint(archive, name + "." + std::to_string(k), head(step_changes_[k], length), head(target_changes_[k], length));
}

}  // namespace sprue::linalg
