#include "apps/study/sampling.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

namespace sprue::study {

// The standard fixes the generator's numbers, and leaves open what its distributions and std::shuffle make of them.
std::vector<std::vector<double>> latin_hypercube(int count, int dimensions, int seed) {
  std::mt19937 random(seed);
  const auto uniform = [&] { return (static_cast<double>(random()) + 0.5) / 0x1p32; };
  std::vector<std::vector<double>> points(count, std::vector<double>(dimensions));
  std::vector<int> slices(count);
  for (int axis = 0; axis < dimensions; ++axis) {
    std::iota(slices.begin(), slices.end(), 0);
    for (int k = count - 1; k > 0; --k) std::swap(slices[k], slices[static_cast<int>(uniform() * (k + 1))]);
    for (int k = 0; k < count; ++k) points[k][axis] = (slices[k] + uniform()) / count;
  }
  return points;
}

double normal_score(double share) {
  constexpr int halvings = 56;
  double score = 0;
  for (int k = 0; k < halvings; ++k) score += std::ldexp(std::erfc(-score / std::sqrt(2)) / 2 < share ? 5.0 : -5.0, -k);
  return score;
}

// Of n samples, the kth stands for the share (k + 1/2) / n, as it does in a Latin hypercube.
std::optional<double> percentile(std::vector<double> samples, double share) {
  if (samples.empty()) return {};
  const auto count = static_cast<double>(samples.size());
  samples.erase(std::remove_if(samples.begin(), samples.end(), [](double each) { return std::isnan(each); }),
                samples.end());
  std::sort(samples.begin(), samples.end());
  const double place = std::clamp(share * count - 0.5, 0.0, count - 1);
  const auto below = static_cast<std::size_t>(place);
  const auto above = static_cast<std::size_t>(std::ceil(place));
  if (above >= samples.size()) return {};
  return samples[below] + (place - static_cast<double>(below)) * (samples[above] - samples[below]);
}

}  // namespace sprue::study
