#include "physics/common/settling.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace sprue {
namespace {

// Changes are compared over this share of all iterations so far, which evens out their ups and downs. Early on
// the share is larger, or a short lull would pass for the end.
constexpr std::ptrdiff_t windows = 8;
constexpr std::ptrdiff_t early_windows = 5;
constexpr std::ptrdiff_t longest_early_window = 3;
// Changes that have stopped shrinking count this many times.
constexpr double most_repeats = 1e3;
constexpr double rounding = 1e-13;

}  // namespace

// The rest of a geometric series, and never less than its last term.
double Settling::after(double change) {
  changes_.push_back(change);
  if (change < rounding) return change;
  if (changes_.size() == 1) return std::numeric_limits<double>::infinity();
  const auto count = static_cast<std::ptrdiff_t>(changes_.size());
  const std::ptrdiff_t window =
      std::max(count / windows, std::clamp<std::ptrdiff_t>(count / early_windows, 1, longest_early_window));
  const double recent = std::accumulate(changes_.end() - window, changes_.end(), 0.0);
  const double earlier = std::accumulate(changes_.end() - 2 * window, changes_.end() - window, 0.0);
  return recent * (earlier > recent ? std::clamp(recent / (earlier - recent), 1.0, most_repeats) : most_repeats);
}

}  // namespace sprue
