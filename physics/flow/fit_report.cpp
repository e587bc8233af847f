#include "physics/flow/fit_report.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/base/words.hpp"

namespace sprue::flow {
namespace {

bool has_shift(const Fluid& fluid) { return fluid.viscosity.shift.model != TemperatureShift::Model::none; }

std::string deck_line(const char* key, const char* model, const Fit& fit, bool is_of_shift) {
  std::string line = fmt::format("  {}: {{model: {}", key, model);
  for (const FitConstant& constant : fit.constants)
    if (constant.is_of_shift == is_of_shift)
      line += fmt::format(", {}: {:.6g}{}{}", constant.name, constant.value, constant.unit.empty() ? "" : " ",
                          constant.unit);
  return line + "}";
}

void warn_of_misfit(const Fit& fit, Log& log) {
  constexpr double usual_scatter = 0.05;
  constexpr double usual_worst = 0.15;
  if (fit.typical_error <= usual_scatter && fit.worst_error <= usual_worst) return;
  log.warn(fmt::format(
      "The fitted viscosity misses {} by {}, and a typical row by {}. Delete the rows that are wrong, or try "
      "another model: carreau_yasuda follows the most curves.",
      to_string(Place{fit.file, fit.worst_line}), words::percent(fit.worst_error), words::percent(fit.typical_error)));
}

void warn_of_open_constants(const Fit& fit, Log& log) {
  constexpr double largest_uncertainty = 0.3;
  std::vector<std::string> names;
  for (const FitConstant& constant : fit.constants)
    if (constant.uncertainty.value_or(0) > largest_uncertainty) names.push_back(constant.name);
  if (names.empty()) return;
  log.warn(fmt::format(
      "{} does not determine {}: other values fit it as well, so trust the curve only within the table. Measure "
      "over a wider range, give a constant in the deck, or fit a simpler model.",
      fit.file, words::list(names)));
}

std::string describe_temperatures(const Interval& range) {
  const std::string lowest = words::temperature(range.min);
  const std::string highest = words::temperature(range.max);
  return lowest == highest ? lowest : lowest + " to " + highest;
}

void warn_of_temperatures(const Interval& melt, const Fluid& fluid, const Fit& fit, Log& log) {
  constexpr double margin = 2;  // K
  if (!fit.temperatures) return;
  if (melt.min >= fit.temperatures->min - margin && melt.max <= fit.temperatures->max + margin) return;
  log.warn(fmt::format("The melt is at {}, and {} was measured at {}. {}", describe_temperatures(melt), fit.file,
                       describe_temperatures(*fit.temperatures),
                       has_shift(fluid) ? "Beyond that, the shift is extrapolated."
                                        : "Without a temperature_shift, the viscosity stays that of the table."));
}

// The shares of the viscous work that are done at rates outside the table's. Every die has melt at rest, so the
// extremes of the rate say little; but an error of the viscosity enters the pressure by its share of the work.
struct WorkOutside {
  double below = 0;
  double above = 0;
};

WorkOutside work_outside(const Interval& rates, const Fluid& fluid, const Fields& fields,
                         const std::vector<double>& volumes, const Communicator& comm) {
  double all = 0;
  WorkOutside work;
  for (std::size_t cell = 0; cell < volumes.size(); ++cell) {
    const double rate = fields.shear_rate[cell];
    const double power = fields.viscosity[cell] * rate * rate * volumes[cell];
    const double shifted = rate * fluid.viscosity.shift(fluid.thermal ? fields.temperature[cell] : fluid.temperature);
    all += power;
    if (shifted < rates.min) work.below += power;
    if (shifted > rates.max) work.above += power;
  }
  all = comm.sum(all);
  return all > 0 ? WorkOutside{comm.sum(work.below) / all, comm.sum(work.above) / all} : WorkOutside{};
}

// Then the curve is known at all lower rates.
bool is_on_plateau(const Rheology& rheology, double rate) {
  constexpr double nearly_at_rest = 1e-9;
  return std::abs(rheology.at_reference(rate) / rheology.at_reference(nearly_at_rest * rate) - 1) < 0.1;
}

}  // namespace

std::vector<std::string> describe_fit(const Fluid& fluid) {
  if (!fluid.fit) return {};
  using Model = Rheology::Model;
  const Fit& fit = *fluid.fit;
  const Rheology& rheology = fluid.viscosity;
  const char* model = rheology.model == Model::power_law ? "power_law"
                      : rheology.model == Model::carreau ? "carreau"
                                                         : "cross";
  std::vector<std::string> lines{
      fmt::format("The viscosity is fitted to {}. Its typical misfit is {}, and its worst is {}, at {}.",
                  words::count(fit.rows, "row"), words::percent(fit.typical_error), words::percent(fit.worst_error),
                  to_string(Place{fit.file, fit.worst_line})),
      deck_line("viscosity", model, fit, false)};
  if (has_shift(fluid))
    lines.push_back(deck_line("temperature_shift",
                              rheology.shift.model == TemperatureShift::Model::wlf ? "wlf" : "arrhenius", fit, true));
  return lines;
}

void report_fit(const Fluid& fluid, Results& results) {
  if (!fluid.fit) return;
  for (const FitConstant& constant : fluid.fit->constants) results.set({"fit", constant.name}, constant.value);
  results.set({"fit", "worst_error"}, fluid.fit->worst_error);
}

void warn_of_doubtful_fit(const Fluid& fluid, Log& log) {
  if (!fluid.fit) return;
  warn_of_misfit(*fluid.fit, log);
  warn_of_open_constants(*fluid.fit, log);
  if (!fluid.thermal && fluid.temperature > 0)
    warn_of_temperatures({fluid.temperature, fluid.temperature}, fluid, *fluid.fit, log);
}

void warn_of_extrapolation(const Fluid& fluid, const Outcome& outcome, const std::vector<double>& volumes,
                           const Communicator& comm, Log& log) {
  if (!fluid.fit || outcome.ending.kind != Ending::Kind::converged) return;
  const Fit& fit = *fluid.fit;
  const auto warn_of_rates = [&](double share, const char* side, double end) {
    constexpr double harmless_share = 0.05;
    if (share <= harmless_share) return;
    log.warn(fmt::format(
        "{} of the viscous work is done at shear rates {} {} 1/s{}, where {} ends. The viscosity there is "
        "extrapolated.",
        words::percent(share), side, words::number(end),
        has_shift(fluid) ? " (shifted to " + words::temperature(fluid.viscosity.shift.reference) + ")" : "", fit.file));
  };
  const WorkOutside work = work_outside(fit.rates, fluid, outcome.fields, volumes, comm);
  warn_of_rates(work.above, "above", fit.rates.max);
  if (!is_on_plateau(fluid.viscosity, fit.rates.min)) warn_of_rates(work.below, "below", fit.rates.min);
  if (outcome.heating)
    warn_of_temperatures({outcome.heating->temperature.min, outcome.heating->temperature.max}, fluid, fit, log);
}

}  // namespace sprue::flow
