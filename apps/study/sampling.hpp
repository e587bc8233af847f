#pragma once

#include <optional>
#include <vector>

namespace sprue::study {

/// `count` points in the open unit cube, such that each of `count` equal slices along any axis holds one.
/// They depend on the arguments alone, whatever the compiler.
std::vector<std::vector<double>> latin_hypercube(int count, int dimensions, int seed);

/// The number of standard deviations above its mean that this share of a normal distribution lies below.
double normal_score(double share);

/// The value that this share of the population lies below, judged from samples. One that is not a number ranks above
/// all others, and there is no answer where it would count.
std::optional<double> percentile(std::vector<double> samples, double share);

}  // namespace sprue::study
