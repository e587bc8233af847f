#include "physics/kinetics/report.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include <fmt/format.h>

#include "core/base/words.hpp"

namespace sprue::kinetics {
namespace {

constexpr GlobalIndex most_in_summary = 1000;
constexpr GlobalIndex most_on_page = 20;
constexpr std::size_t most_failures_told = 5;
constexpr std::size_t most_bars = 12;
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

std::string span_of(const std::array<double, 2>& range, const std::string& quantity) {
  const auto in_words = [&](double value) {
    return quantity == "temperature" ? words::number(value) + " K" : quantity_named(quantity).in_words(value);
  };
  return in_words(range[0]) == in_words(range[1]) ? in_words(range[0])
                                                  : in_words(range[0]) + " to " + in_words(range[1]);
}

void widen(std::array<double, 2>& range, double value) {
  range = {std::min(range[0], value), std::max(range[1], value)};
}

bool has_finished(const double* outcome) { return outcome[outcome::ending] == static_cast<int>(Ending::finished); }

std::vector<ResultKey> columns_of(const Case& setup) {
  std::vector<ResultKey> columns{{"temperature"}, {"pressure"}, {"heat_release"}};
  const auto add_species = [&](const char* name) {
    for (const chemistry::Species& species : setup.mechanism.species) columns.push_back({name, species.name});
  };
  if (setup.reactor)
    columns.insert(columns.end(),
                   {{"ignition_delay"}, {"final_temperature"}, {"final_pressure"}, {"end_time"}, {"steps"}});
  add_species("production_rates");
  if (setup.reactor) add_species("final_mole_fractions");
  return columns;
}

// In the order of the columns. A reactor that failed has no final state.
void append_row(const Case& setup, const double* given, const double* rates, const double* outcome, Rows& rows) {
  const auto at_end = [&](int column) {
    return has_finished(outcome) ? outcome[outcome::state + column] : not_a_number;
  };
  rows.insert(rows.end(), {given[state::temperature], given[state::pressure], rates[rates::heat_release]});
  if (outcome != nullptr)
    rows.insert(rows.end(), {outcome[outcome::ignition_delay], at_end(state::temperature), at_end(state::pressure),
                             outcome[outcome::time], outcome[outcome::steps]});
  rows.insert(rows.end(), rates + rates::production, rates + setup.rates_width());
  for (int k = 0; outcome != nullptr && k < setup.species(); ++k) rows.push_back(at_end(state::mole_fractions + k));
}

// The places of these values, the largest magnitude first.
std::vector<int> by_size(const std::vector<double>& values) {
  std::vector<int> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  const auto size = [&](int k) { return std::isfinite(values[k]) ? std::abs(values[k]) : 0; };
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return size(a) > size(b); });
  return order;
}

std::vector<Plot> plots_of(const Case& setup, const std::vector<ResultKey>& columns,
                           const std::vector<const double*>& rows) {
  const auto place_of = [&](const char* name) {
    return std::find_if(columns.begin(), columns.end(), [&](const ResultKey& key) { return key[0] == name; }) -
           columns.begin();
  };
  std::vector<Plot> plots;
  if (setup.reactor) {
    Plot::Series delays{"states", Plot::Style::dots};
    for (const double* row : rows) {
      if (!std::isfinite(row[place_of("ignition_delay")])) continue;
      delays.x.push_back(1000 / row[place_of("temperature")]);
      delays.y.push_back(1000 * row[place_of("ignition_delay")]);
    }
    if (delays.x.size() > 1) plots.push_back({"Ignition delay", "1000 K / T", "Delay (ms)", {delays}, {}, true});
  }
  const double* first = rows.front() + place_of("production_rates");
  Plot largest{"The largest rates of state 0", "Species", "kmol/(m³ s)", {{"production", Plot::Style::bars}}};
  for (const int k : by_size({first, first + setup.species()})) {
    if (largest.categories.size() == most_bars) break;
    largest.categories.push_back(setup.mechanism.species[k].name);
    largest.series[0].y.push_back(first[k]);
  }
  plots.push_back(largest);
  return plots;
}

}  // namespace

std::vector<std::string> describe_case(const Case& setup, const Survey& survey) {
  const chemistry::Mechanism& mechanism = setup.mechanism;
  std::vector<std::string> lines{
      fmt::format("{} has {} species of {}, and {}.", mechanism.file, setup.species(), words::list(mechanism.elements),
                  words::count(count_of(mechanism.reactions), "reaction")),
      fmt::format("The rates of {} are found in {} precision, at {} and {}.", words::count(survey.count, "state"),
                  name_of(setup.precision), span_of(survey.temperatures, "temperature"),
                  span_of(survey.pressures, "pressure"))};
  if (const std::optional<Reactor>& reactor = setup.reactor)
    lines.push_back(fmt::format("Each then reacts for {} at a constant {}, with tolerances of {:g} and {:g}.",
                                quantity_named("time").in_words(reactor->end),
                                reactor->holds_pressure ? "pressure" : "volume", reactor->relative_tolerance,
                                reactor->absolute_tolerance));
  return lines;
}

Report::Report(const Case& setup, const Communicator& comm, Recorder& recorder)
    : setup_(setup),
      comm_(comm),
      recorder_(recorder),
      columns_(columns_of(setup)),
      delays_{HUGE_VAL, -HUGE_VAL},
      heat_releases_(delays_) {
  std::vector<std::string> names(columns_.size());
  std::transform(columns_.begin(), columns_.end(), names.begin(),
                 [](const ResultKey& key) { return fmt::format("{}", fmt::join(key, ".")); });
  recorder.begin_states(names);
}

void Report::tally(GlobalIndex number, const double* rates, const double* outcome) {
  const bool has_rates = std::isfinite(rates[rates::heat_release]);
  if (has_rates) widen(heat_releases_, rates[rates::heat_release]);
  if (!has_rates || (outcome != nullptr && !has_finished(outcome))) {
    if (first_failures_.size() < most_failures_told)
      first_failures_.push_back(has_rates
                                    ? Failure{number, static_cast<Ending>(outcome[outcome::ending]),
                                              outcome[outcome::time], outcome[outcome::state + state::temperature]}
                                    : Failure{number, Ending::finished, 0, 0});
    ++failed_;
  }
  if (outcome == nullptr) return;
  steps_ += static_cast<GlobalIndex>(outcome[outcome::steps]);
  if (!std::isfinite(outcome[outcome::ignition_delay])) return;
  ++ignited_;
  widen(delays_, outcome[outcome::ignition_delay]);
}

void Report::add(const Hand& hand, const Rows& rates, const Rows& outcomes) {
  Rows rows;
  rows.reserve(hand.numbers.size() * (columns_.size() + 1));
  std::size_t in_summary = 0;
  for (std::size_t k = 0; k < hand.numbers.size(); ++k) {
    const double* own_rates = &rates[k * setup_.rates_width()];
    const double* outcome = setup_.reactor ? &outcomes[k * setup_.outcome_width()] : nullptr;
    tally(hand.numbers[k], own_rates, outcome);
    rows.push_back(static_cast<double>(hand.numbers[k]));
    append_row(setup_, &hand.states[k * setup_.state_width()], own_rates, outcome, rows);
    if (hand.numbers[k] < most_in_summary) in_summary = rows.size();
  }
  first_rows_.insert(first_rows_.end(), rows.data(), rows.data() + in_summary);
  recorder_.add_states(rows);
}

void Report::add_course(const Hand& hand, const Rows& course) {
  if (!recorder_.wants_course()) return;
  const auto width = static_cast<std::size_t>(setup_.state_width()) + 1;
  Rows rows;
  if (comm_.is_root()) {
    rows.push_back(0);
    rows.insert(rows.end(), hand.states.begin(), hand.states.begin() + setup_.state_width());
    rows.insert(rows.end(), course.begin(), course.end());
  }
  rows = comm_.gather_all(rows);

  // The page plots the first few, so those come first that change the most.
  constexpr int first_species = 1 + state::mole_fractions;
  std::vector<double> changes(setup_.species());
  for (std::size_t k = 0; k < rows.size(); ++k)
    if (const std::size_t column = k % width; column >= first_species)
      changes[column - first_species] = std::max(changes[column - first_species], std::abs(rows[k] - rows[column]));
  const std::vector<int> order = by_size(changes);
  std::vector<std::string> names{"time", "temperature", "pressure"};
  for (const int k : order) names.push_back("mole_fractions." + setup_.mechanism.species[k].name);
  recorder_.begin_history(names);
  for (const double* row = rows.data(); row < rows.data() + rows.size(); row += width) {
    std::vector<double> values(row, row + first_species);
    for (const int k : order) values.push_back(row[first_species + k]);
    recorder_.add_row(values);
  }
}

void Report::pool() {
  first_rows_ = comm_.gather_all(first_rows_);
  first_failures_ = comm_.gather_all(first_failures_);
  for (GlobalIndex* count : {&failed_, &ignited_, &steps_}) *count = comm_.sum(*count);
  for (std::array<double, 2>* range : {&delays_, &heat_releases_})
    *range = {comm_.min(range->front()), comm_.max(range->back())};
}

void Report::keep(Archive& archive) {
  pool();
  archive.keep("report", first_rows_, first_failures_, failed_, ignited_, steps_, delays_, heat_releases_);
  if (comm_.is_root()) return;
  first_rows_.clear();
  first_failures_.clear();
  failed_ = ignited_ = steps_ = 0;
}

void Report::tell_failures(Results& results) const {
  std::vector<Failure> failures = first_failures_;
  std::sort(failures.begin(), failures.end(), [](const Failure& a, const Failure& b) { return a.state < b.state; });
  failures.resize(std::min(failures.size(), most_failures_told));
  for (const auto& [number, ending, time, temperature] : failures) {
    const std::string where =
        fmt::format("{}, at {} K", quantity_named("time").in_words(time), words::number(temperature));
    results.story.push_back(
        ending == Ending::finished
            ? fmt::format("  The rates of state {} are not finite. Check its temperature and its pressure.", number)
        : ending == Ending::too_many_steps
            ? fmt::format("  State {} ran out of steps after {}. Raise solver.max_steps, or loosen the tolerances.",
                          number, where)
            : fmt::format("  The steps of state {} shrank to nothing after {}. Check the mechanism's rates there.",
                          number, where));
  }
}

void Report::tell_story(GlobalIndex count, Results& results) const {
  const std::string states = words::count(count, "state");
  results.converged = failed_ == 0;
  results.set({"solver", "failed"}, failed_);
  if (failed_ > 0)
    results.story.push_back(
        fmt::format("{} of {} failed. In states.csv, those have empty cells.", words::count(failed_), states));
  tell_failures(results);
  if (setup_.reactor) {
    results.set({"solver", "steps"}, steps_);
    results.set({"ignited"}, ignited_);
    results.story.push_back(ignited_ == 0 ? fmt::format("No state rises by {} K within {}.", rise_of_ignition,
                                                        quantity_named("time").in_words(setup_.reactor->end))
                            : count == 1  ? fmt::format("The gas ignites after {}.", span_of(delays_, "delay"))
                                          : fmt::format("Ignition takes {}, in {} of {}.", span_of(delays_, "delay"),
                                                        words::count(ignited_), states));
  }
  if (heat_releases_[0] <= heat_releases_[1])
    results.story.push_back(fmt::format("The heat release of the {} as given is {}.", count == 1 ? "state" : states,
                                        span_of(heat_releases_, "heat_release")));
}

Results Report::finish(GlobalIndex count) {
  recorder_.end_states();
  pool();
  Results results;
  results.set({"species"}, std::int64_t{setup_.species()});
  results.set({"reactions"}, std::int64_t{count_of(setup_.mechanism.reactions)});
  results.set({"state_count"}, count);
  tell_story(count, results);

  const Rows& all = first_rows_;
  std::vector<const double*> rows(all.size() / (columns_.size() + 1));
  for (std::size_t at = 0; at < all.size(); at += columns_.size() + 1)
    rows[static_cast<std::size_t>(all[at])] = &all[at + 1];
  results.set({"states"}, std::vector<std::string>());
  for (int number = 0; number < count_of(rows); ++number)
    for (std::size_t k = 0; k < columns_.size(); ++k) {
      ResultKey key{"states", std::to_string(number)};
      key.insert(key.end(), columns_[k].begin(), columns_[k].end());
      const double value = rows[number][k];
      const ResultValue found = !std::isfinite(value)       ? ResultValue()
                                : columns_[k][0] == "steps" ? ResultValue(static_cast<std::int64_t>(value))
                                                            : ResultValue(value);
      if (number < most_on_page && columns_[k].size() == 1)
        results.set(std::move(key), found);
      else
        results.set_detail(std::move(key), found);
    }
  results.highlights = {"states.0.heat_release"};
  if (setup_.reactor) results.highlights = {"states.0.ignition_delay", "states.0.final_temperature"};
  results.plots = plots_of(setup_, columns_, rows);
  return results;
}

}  // namespace sprue::kinetics
