#include "physics/flow/fitting.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include <fmt/format.h>

#include "core/base/error.hpp"
#include "core/base/words.hpp"
#include "linalg/dense/least_squares.hpp"

namespace sprue::flow {
namespace {

using Rows = std::vector<Measurement>;

// One constant of a Rheology.
struct Constant {
  std::string name;
  const char* unit;
  double* value;
  bool is_of_shift;
  Interval bounds = {};             // of the search; a deck may hold any value within them
  std::vector<double> starts = {};  // likewise
};

template <class Quantity>
Interval range_of(const Rows& rows, Quantity quantity) {
  Interval range{std::numeric_limits<double>::infinity(), 0};
  for (const Measurement& row : rows) range = {std::min(range.min, quantity(row)), std::max(range.max, quantity(row))};
  return range;
}

Interval temperatures_of(const Rows& rows) {
  return range_of(rows, [](const Measurement& row) { return row.temperature; });
}

// In the order in which a deck would give them. They point into `rheology`.
std::vector<Constant> constants_of(Rheology& rheology, const Rows& rows) {
  TemperatureShift& shift = rheology.shift;
  const Interval rates = range_of(rows, [](const Measurement& row) { return row.rate; });
  const double highest = range_of(rows, [](const Measurement& row) { return row.viscosity; }).max;
  const std::vector<double> times{1 / rates.max, 1 / std::sqrt(rates.min * rates.max), 1 / rates.min};
  const double highest_index = rheology.model == Rheology::Model::cross ? 0.999 : 5;
  const double least_c2 = std::max(shift.reference - temperatures_of(rows).min, 0.0) + 1;  // the pole is below all rows
  return {{"consistency", "", &rheology.level, false, {1e-12, 1e20}, {highest}},
          {"zero_shear", "Pa*s", &rheology.level, false, {std::max(rheology.infinite_shear, 1e-12), 1e20}, {highest}},
          {"infinite_shear", "Pa*s", &rheology.infinite_shear, false},
          {"time_constant", "s", &rheology.time_constant, false, {1e-9, 1e9}, times},
          {"index", "", &rheology.index, false, {0.01, highest_index}, {0.3, 0.7}},
          {"yasuda", "", &rheology.yasuda, false, {0.05, 20}, {0.5, 2}},
          {"min", "Pa*s", &rheology.min, false},
          {"max", "Pa*s", &rheology.max, false},
          {"reference", "K", &shift.reference, true},
          {"activation", "K", &shift.activation, true, {1, 1e5}, {5000}},
          {"c1", "", &shift.c1, true, {0.01, 1e3}, {4}},
          {"c2", "K", &shift.c2, true, {least_c2, least_c2 + 1e4}, {least_c2 + 150}}};
}

bool is_among(const std::vector<std::string>& names, const std::string& name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

// An oven wanders about its setting, so temperatures that are close together are one.
Index count_isotherms(Rows rows) {
  constexpr double wander = 2;  // K
  std::sort(rows.begin(), rows.end(), [](const auto& a, const auto& b) { return a.temperature < b.temperature; });
  Index count = 0;
  double lowest = -std::numeric_limits<double>::infinity();
  for (const Measurement& row : rows) {
    if (row.temperature <= lowest + wander) continue;
    lowest = row.temperature;
    ++count;
  }
  return count;
}

void refuse_unfit_table(const RheometerTable& table, const std::vector<Constant>& unknowns,
                        const TemperatureShift& shift) {
  const Index isotherms = count_isotherms(table.rows);
  const Interval temperatures = temperatures_of(table.rows);
  if (shift.model == TemperatureShift::Model::none && isotherms > 1)
    throw InputError({table.file},
                     fmt::format("the rows are at {} to {}, and the viscosity has no temperature_shift",
                                 words::temperature(temperatures.min), words::temperature(temperatures.max)),
                     fmt::format("Add fluid.temperature_shift: {{model: arrhenius, reference: {}}}, or keep the rows "
                                 "of one temperature.",
                                 words::temperature(temperatures.max)));
  std::vector<std::string> of_shift;
  for (const Constant& unknown : unknowns)
    if (unknown.is_of_shift) of_shift.push_back(unknown.name);
  if (isotherms <= count_of(of_shift))
    throw InputError(
        {table.file},
        fmt::format("the table has {}, and it takes {} to fit the shift's {}",
                    table.has_temperatures() ? words::count(isotherms, "temperature") : "no temperatures",
                    of_shift.size() + 1, words::list(of_shift)),
        fmt::format("Add rows at other temperatures, or give fluid.temperature_shift.{}.", of_shift.back()));
  if (table.rows.size() <= unknowns.size())
    throw InputError({table.file},
                     fmt::format("the table has {}, too few to fit {}", words::count(count_of(table.rows), "row"),
                                 words::count(count_of(unknowns), "constant")),
                     "Give more rows than there are constants to fit, or give some of those in the deck.");
}

// Of the model over each measurement.
std::vector<double> log_ratios(const Rheology& rheology, const Rows& rows) {
  constexpr double limit = 700;  // where a trial overflows
  std::vector<double> ratios;
  ratios.reserve(rows.size());
  for (const Measurement& row : rows) {
    const double ratio = std::log(rheology(row.rate, row.temperature) / row.viscosity);
    ratios.push_back(std::fmax(std::fmin(ratio, limit), -limit));
  }
  return ratios;
}

// The logarithms of every combination of the constants' own starts.
std::vector<std::vector<double>> starts_of(const std::vector<Constant>& unknowns) {
  std::vector<std::vector<double>> starts(1);
  for (const Constant& unknown : unknowns) {
    std::vector<std::vector<double>> longer;
    for (const std::vector<double>& start : starts)
      for (const double value : unknown.starts) longer.emplace_back(start).push_back(std::log(value));
    starts = std::move(longer);
  }
  return starts;
}

double sum_of_squares(const std::vector<double>& values) {
  return std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
}

// Sets the unknowns, which point into `rheology`, and returns the standard errors of their logarithms.
std::vector<double> solve_for(const std::vector<Constant>& unknowns, const Rheology& rheology, const Rows& rows) {
  const linalg::Residuals residuals = [&](const std::vector<double>& logarithms) {
    for (std::size_t k = 0; k < unknowns.size(); ++k) *unknowns[k].value = std::exp(logarithms[k]);
    return log_ratios(rheology, rows);
  };
  std::vector<linalg::Bounds> bounds;
  bounds.reserve(unknowns.size());
  for (const Constant& unknown : unknowns)
    bounds.push_back({std::log(unknown.bounds.min), std::log(unknown.bounds.max)});
  const std::vector<double> best = linalg::least_squares(residuals, bounds, starts_of(unknowns));

  // A table that was smoothed shows no scatter, but no rheometer repeats to better than this.
  constexpr double least_noise = 0.01;
  const double scatter = std::sqrt(sum_of_squares(residuals(best)) / (rows.size() - unknowns.size()));
  std::vector<double> errors = linalg::standard_errors(residuals, best, std::max(scatter, least_noise));
  for (std::size_t k = 0; k < unknowns.size(); ++k)
    *unknowns[k].value = std::clamp(std::exp(best[k]), unknowns[k].bounds.min, unknowns[k].bounds.max);
  return errors;
}

Fit compare(const Rheology& rheology, const Rows& rows, const std::string& file) {
  std::vector<double> errors = log_ratios(rheology, rows);
  for (double& error : errors) error = std::abs(std::expm1(error));
  const auto worst = std::max_element(errors.begin(), errors.end());
  Fit fit;
  fit.file = file;
  fit.rows = count_of(rows);
  fit.typical_error = std::sqrt(sum_of_squares(errors) / fit.rows);
  fit.worst_error = *worst;
  fit.worst_line = rows[worst - errors.begin()].line;
  fit.rates = range_of(rows, [&](const Measurement& row) { return rheology.shift(row.temperature) * row.rate; });
  if (rows.front().temperature > 0) fit.temperatures = temperatures_of(rows);
  return fit;
}

}  // namespace

Fit fit_rheology(const RheometerTable& table, const std::vector<std::string>& unknowns,
                 const std::vector<std::string>& given, Rheology& rheology) {
  Rows rows = table.rows;
  if (!table.has_temperatures())
    for (Measurement& row : rows) row.temperature = rheology.shift.reference;
  const std::vector<Constant> constants = constants_of(rheology, rows);
  std::vector<Constant> sought;
  for (const Constant& constant : constants)
    if (is_among(unknowns, constant.name)) sought.push_back(constant);
  refuse_unfit_table(table, sought, rheology.shift);

  const std::vector<double> errors = solve_for(sought, rheology, rows);
  Fit fit = compare(rheology, rows, table.file);
  auto error = errors.begin();
  for (const Constant& constant : constants) {
    const bool is_sought = is_among(unknowns, constant.name);
    if (is_sought || is_among(given, constant.name))
      fit.constants.push_back({constant.name, constant.unit, *constant.value, constant.is_of_shift,
                               is_sought ? std::optional(*error++) : std::nullopt});
  }
  return fit;
}

}  // namespace sprue::flow
