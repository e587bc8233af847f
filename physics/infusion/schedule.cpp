#include "physics/infusion/schedule.hpp"

#include <algorithm>
#include <cmath>

namespace sprue::infusion {
namespace {

std::vector<Schedule::Row>::const_iterator row_after(const Schedule& schedule, double time) {
  return std::upper_bound(schedule.rows.begin(), schedule.rows.end(), time,
                          [](double at, const Schedule::Row& row) { return at < row.time; });
}

bool has_lower_value(const Schedule::Row& a, const Schedule::Row& b) { return a.value < b.value; }

// The mean of (a + b s) / (1 + c s) for s from 0 to 1.
double mean_of_ratio(double a, double b, double c) {
  const double of_slope = std::abs(c) < 1e-4 ? 0.5 - c / 3 + c * c / 4 : (1 - std::log1p(c) / c) / c;
  return a + (b - a * c) * of_slope;
}

}  // namespace

double Schedule::operator()(double time) const {
  const auto next = row_after(*this, time);
  if (next == rows.begin()) return next->value;
  const Row& last = *(next - 1);
  if (next == rows.end()) return last.value;
  return last.value + (next->value - last.value) * (time - last.time) / (next->time - last.time);
}

double Schedule::lowest() const { return std::min_element(rows.begin(), rows.end(), has_lower_value)->value; }

double Schedule::highest() const { return std::max_element(rows.begin(), rows.end(), has_lower_value)->value; }

double Schedule::next_row(double time) const {
  const auto next = row_after(*this, time);
  return next == rows.end() ? forever : next->time;
}

double Schedule::slope_at(double time) const {
  const auto next = row_after(*this, time);
  if (next == rows.begin() || next == rows.end()) return 0;
  return (next->value - (next - 1)->value) / (next->time - (next - 1)->time);
}

double integral(const Schedule& numerator, const Schedule& denominator, double from, double to) {
  double sum = 0;
  while (from < to) {
    const double next = std::min({to, numerator.next_row(from), denominator.next_row(from)});
    const double base = denominator(from);
    sum += (next - from) / base *
           mean_of_ratio(numerator(from), numerator(next) - numerator(from), denominator(next) / base - 1);
    from = next;
  }
  return sum;
}

}  // namespace sprue::infusion
