#include "apps/study/plots.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include <fmt/format.h>

namespace sprue::study {
namespace {

using Trials = std::vector<const Trial*>;

constexpr std::size_t most_lines = 8;
constexpr std::size_t most_dots = 2000;
constexpr std::size_t most_results = 4;

// A number of each trial, in one unit for all of them.
struct Axis {
  Axis(std::string title, const Quantity& quantity, std::function<double(const Trial&)> value, const Trials& trials)
      : name(std::move(title)), in_si(std::move(value)) {
    for (const Trial* trial : trials) {
      least = std::fmin(least, in_si(*trial));
      most = std::fmax(most, in_si(*trial));
    }
    unit = quantity.unit_for(std::fmax(std::abs(least), std::abs(most)));
  }

  double operator()(const Trial& trial) const { return unit.from_si(in_si(trial)); }
  std::string label() const { return unit.labelling(name); }
  bool varies() const { return most - least > 1e-6 * std::abs(most); }

  std::string name;
  std::function<double(const Trial&)> in_si;
  double least = no_number;
  double most = no_number;
  ShownUnit unit;
};

Axis knob_axis(const Knob& knob, std::size_t place, const Trials& trials) {
  return {knob.name, knob.quantity, [place](const Trial& trial) { return trial.values[place].number; }, trials};
}

// A key of several parts reads best as the deck spells it.
std::string title_of(const std::string& key) { return key.find('.') == std::string::npos ? heading_of(key) : key; }

// The objective first. One that is the same in every run is not worth a plot.
std::vector<Axis> result_axes(const Ledger& ledger, const Trials& trials) {
  std::vector<Axis> axes;
  const std::optional<Goal>& goal = ledger.plan().goal;
  if (goal)
    axes.emplace_back(
        title_of(goal->name()), goal->quantity(), [](const Trial& trial) { return trial.objective; }, trials);
  for (const std::string& key : ledger.results()) {
    Axis axis(
        title_of(key), quantity_named(key), [key](const Trial& trial) { return trial.outcome.number(key); }, trials);
    if (axis.varies() && axes.size() < most_results && !(goal && key == goal->name())) axes.push_back(std::move(axis));
  }
  return axes;
}

Plot::Series& series_named(const std::string& name, Plot::Style style, Plot& plot) {
  const auto found =
      std::find_if(plot.series.begin(), plot.series.end(), [&](const auto& each) { return each.name == name; });
  return found != plot.series.end() ? *found : plot.series.emplace_back(Plot::Series{name, style});
}

void add_point(double x, double y, Plot::Series& series) {
  series.x.push_back(x);
  series.y.push_back(y);
}

Plot dots(const Axis& x, const Axis& y, const Trials& trials) {
  Plot plot{fmt::format("{} against {}", y.name, x.name), x.label(), y.label()};
  for (std::size_t k = 0; k < trials.size(); k += 1 + trials.size() / most_dots)
    if (const Trial& trial = *trials[k]; !std::isnan(y(trial)))
      add_point(x(trial), y(trial), series_named(trial.is_fit() ? "runs" : "beyond a limit", Plot::Style::dots, plot));
  return plot;
}

Plot progress(const Axis& objective, const Trials& trials) {
  const Axis run(
      "Run", {}, [](const Trial& trial) { return trial.number; }, trials);
  Plot plot = dots(run, objective, trials);
  plot.title = "Progress of the search";
  const Trial* best = nullptr;
  for (const Trial* trial : trials) {
    if (!trial->is_fit() || (best != nullptr && !trial->is_better_than(*best) && trial != trials.back())) continue;
    Plot::Series& line = series_named("the best so far", Plot::Style::line, plot);
    if (best != nullptr) add_point(trial->number, objective(*best), line);
    if (best == nullptr || trial->is_better_than(*best)) best = trial;
    add_point(trial->number, objective(*best), line);
  }
  return plot;
}

// Along the first variable, with a line for each combination of the others.
Plot sweep(const Plan& plan, const Axis& y, const Trials& trials) {
  const Variable& first = plan.variables.front();
  const Axis x = knob_axis(first, 0, trials);
  const std::size_t count = first.values.size();
  const bool is_named = std::any_of(first.values.begin(), first.values.end(),
                                    [](const Value& value) { return std::isnan(value.number); });
  if (!is_named && (trials.size() > most_lines * count || count > most_dots)) return dots(x, y, trials);

  Plot plot{fmt::format("{} against {}", y.name, x.name), is_named ? x.name : x.label(), y.label()};
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  if (is_named)
    for (const Value& value : first.values) plot.categories.push_back(value.text());
  else
    std::sort(order.begin(), order.end(),
              [&](auto a, auto b) { return first.values[a].number < first.values[b].number; });
  for (std::size_t start = 0; start < std::min(trials.size(), most_lines * count); start += count) {
    std::vector<std::string> others;
    for (std::size_t k = 1; k < plan.variables.size(); ++k)
      others.push_back(plan.variables[k].in_words(trials[start]->values[k]));
    plot.series.push_back({others.empty() ? y.name : fmt::format("{}", fmt::join(others, ", ")),
                           is_named ? Plot::Style::bars : Plot::Style::line});
    for (const std::size_t k : order) add_point(x(*trials[start + k]), y(*trials[start + k]), plot.series.back());
  }
  return plot;
}

Plot spread(const Axis& result, const Trials& samples) {
  std::vector<double> values;
  for (const Trial* trial : samples)
    if (!std::isnan(result(*trial))) values.push_back(result(*trial));
  std::sort(values.begin(), values.end());
  Plot plot{result.name + ": the spread of the samples", result.label(), "Samples below it (%)", {{"samples"}}};
  for (std::size_t k = 0; k < values.size(); k += 1 + values.size() / most_dots)
    add_point(values[k], 100 * (static_cast<double>(k) + 0.5) / static_cast<double>(samples.size()),
              plot.series.front());
  return plot;
}

void plot_designs(const Ledger& ledger, const Trials& designs, std::vector<Plot>& plots) {
  const Plan& plan = ledger.plan();
  const std::vector<Axis> results = result_axes(ledger, designs);
  if (results.empty()) return;
  const bool is_search = plan.searched_count() > 0;
  if (is_search)
    plots.push_back(progress(results.front(), designs));
  else
    for (const Axis& result : results) plots.push_back(sweep(plan, result, designs));
  for (std::size_t k = is_search ? 0 : 1; k < plan.variables.size(); ++k)
    if (const Axis x = knob_axis(plan.variables[k], k, designs); x.varies())
      plots.push_back(dots(x, results.front(), designs));
}

void plot_samples(const Ledger& ledger, const Trials& samples, std::vector<Plot>& plots) {
  const Plan& plan = ledger.plan();
  const std::vector<Axis> results = result_axes(ledger, samples);
  if (results.empty()) return;
  plots.push_back(spread(results.front(), samples));
  for (std::size_t k = 0; k < plan.scatters.size(); ++k)
    plots.push_back(dots(knob_axis(plan.scatters[k], plan.variables.size() + k, samples), results.front(), samples));
}

}  // namespace

std::vector<Plot> plots_of(const Ledger& ledger) {
  Trials designs;
  Trials samples;
  for (const Trial& trial : ledger.trials())
    if (!ledger.is_sample(trial))
      designs.push_back(&trial);
    else if (!trial.has_failed())
      samples.push_back(&trial);
  std::vector<Plot> plots;
  if (!designs.empty()) plot_designs(ledger, designs, plots);
  if (!samples.empty()) plot_samples(ledger, samples, plots);
  return plots;
}

}  // namespace sprue::study
