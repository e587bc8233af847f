#pragma once

#include <limits>
#include <vector>

namespace sprue::infusion {

inline constexpr double forever = std::numeric_limits<double>::infinity();

/// A value against the time since the start: linear between its rows, and constant beyond them.
struct Schedule {
  struct Row {
    double time = 0;  ///< s, ascending
    double value = 0;
  };

  std::vector<Row> rows;

  static Schedule constant(double value) { return {{{0, value}}}; }

  double operator()(double time) const;
  bool is_constant() const { return rows.size() == 1; }
  double lowest() const;
  double highest() const;
  /// The time of the first row after `time`, or `forever`.
  double next_row(double time) const;
  /// Its rate of change just after `time`.
  double slope_at(double time) const;
};

/// The exact integral of one schedule over another, which must stay above 0.
double integral(const Schedule& numerator, const Schedule& denominator, double from, double to);

}  // namespace sprue::infusion
