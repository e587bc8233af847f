#pragma once

// Nonlinear least squares in a few bounded unknowns, on the host.

#include <functional>
#include <vector>

namespace sprue::linalg {

/// The residuals at some values of the unknowns. They are finite, and no fewer than the unknowns.
using Residuals = std::function<std::vector<double>(const std::vector<double>& unknowns)>;

struct Bounds {
  double lower = 0;
  double upper = 0;
};

/// The unknowns with the least sum of squares that Levenberg and Marquardt's method reaches from any of `starts`.
/// They should be scaled so that 1 is a large change, as logarithms are. A start outside its bounds is moved inside.
std::vector<double> least_squares(const Residuals& residuals, const std::vector<Bounds>& bounds,
                                  const std::vector<std::vector<double>>& starts);

/// The standard error of each unknown at such a minimum, if each residual has independent noise of the standard
/// deviation `noise`. That of an unknown which the residuals do not determine is huge, but finite.
std::vector<double> standard_errors(const Residuals& residuals, const std::vector<double>& unknowns, double noise);

}  // namespace sprue::linalg
