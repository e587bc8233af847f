#include "io/report/history_plots.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/results/quantities.hpp"

namespace sprue::report {
namespace {

constexpr std::size_t most_series = 10;

// The columns that share a plot.
struct Kin {
  Quantity quantity;
  std::vector<std::size_t> columns;
};

std::vector<Kin> kin_of(const std::vector<std::string>& columns) {
  std::vector<Kin> all;
  for (std::size_t k = 1; k < columns.size(); ++k) {
    if (columns[k] == "iteration") continue;
    const Quantity quantity = quantity_named(columns[k]);
    const auto same = std::find_if(all.begin(), all.end(), [&](const Kin& kin) {
      return !quantity.name.empty() && kin.quantity.name == quantity.name;
    });
    if (same == all.end())
      all.push_back({quantity, {k}});
    else
      same->columns.push_back(k);
  }
  return all;
}

// The first row of a fill or of an iteration is apt to dwarf the rest, so the unit suits the later half.
double typical_size(const std::vector<double>& values) {
  double largest = 0;
  for (std::size_t k = values.size() / 2; k < values.size(); ++k)
    if (std::isfinite(values[k])) largest = std::max(largest, std::abs(values[k]));
  return largest;
}

std::vector<double> in_unit(std::vector<double> values, const ShownUnit& unit) {
  for (double& value : values) value = unit.from_si(value);
  return values;
}

// The flow through a gate falls by decades as the front moves off.
bool falls_by_decades(const Plot& plot, double typical) {
  double highest = 0;
  for (const Plot::Series& series : plot.series)
    for (const double value : series.y) {
      if (value < 0) return false;
      highest = std::max(highest, value);
    }
  return typical > 0 && highest > 20 * typical;
}

// What is left once a flow has stopped is rounding, and would take up most of a logarithmic axis.
void drop_below(double least, Plot& plot) {
  for (Plot::Series& series : plot.series)
    for (double& value : series.y) value = value < least ? 0 : value;
}

// Without what the plot's title says.
std::string short_name(const std::string& column, const Quantity& quantity) {
  const std::size_t first_dot = column.find('.');
  const std::size_t last_dot = column.rfind('.');
  if (first_dot == std::string::npos) return column;
  if (column.compare(0, first_dot, quantity.name) == 0) return column.substr(first_dot + 1);
  return heading_of(column.substr(last_dot + 1)) == heading_of(quantity.name) ? column.substr(0, last_dot) : column;
}

Plot plot_of(const io::ThinnedHistory& history, const Kin& kin) {
  const std::vector<std::string>& names = history.columns();
  const std::vector<double> x = history.column(0);
  const ShownUnit x_unit = quantity_named(names[0]).unit_for(typical_size(x) / 3);
  const std::size_t shown = std::min(kin.columns.size(), most_series);
  double typical = 0;
  for (std::size_t k = 0; k < shown; ++k) typical = std::max(typical, typical_size(history.column(kin.columns[k])));
  const ShownUnit unit = kin.quantity.unit_for(typical);

  const bool is_residual = kin.quantity.name == "residual";
  const std::string& first = names[kin.columns.front()];
  const bool is_own_name = first.find('.') == std::string::npos && shown == 1;
  const std::string heading = heading_of(is_own_name || kin.quantity.name.empty() ? first : kin.quantity.name);
  Plot plot{is_residual ? "Convergence" : heading, x_unit.labelling(heading_of(names[0])),
            is_residual ? "Residual, over its largest" : unit.labelling(heading)};
  if (shown < kin.columns.size()) plot.title += fmt::format(": the first {} of {}", shown, kin.columns.size());
  for (std::size_t k = 0; k < shown; ++k)
    plot.series.push_back({short_name(names[kin.columns[k]], kin.quantity), Plot::Style::line, in_unit(x, x_unit),
                           in_unit(history.column(kin.columns[k]), unit)});
  plot.is_logarithmic = is_residual || (unit.zero == 0 && falls_by_decades(plot, unit.from_si(typical)));
  if (plot.is_logarithmic && !is_residual) drop_below(1e-4 * unit.from_si(typical), plot);
  return plot;
}

}  // namespace

std::vector<Plot> plots_of(const io::ThinnedHistory& history) {
  std::vector<Plot> plots;
  if (history.column(0).size() < 2) return plots;
  for (const Kin& kin : kin_of(history.columns())) plots.push_back(plot_of(history, kin));
  return plots;
}

}  // namespace sprue::report
