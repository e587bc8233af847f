#include "apps/study/findings.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "apps/study/plots.hpp"
#include "apps/study/sampling.hpp"
#include "core/base/words.hpp"

namespace sprue::study {
namespace {

using Trials = std::vector<const Trial*>;
using Story = std::vector<std::string>;

std::string shell_word(const std::string& text) {
  return text.find_first_of(" []{}()*%$&;<>|\"") == std::string::npos ? text : "'" + text + "'";
}

std::string options_for(const Plan& plan, const Trial& trial) {
  std::string options = "--set study=null";
  for (std::size_t k = 0; k < plan.variables.size(); ++k)
    for (const std::string& key : plan.variables[k].keys)
      options.append(" --set ").append(shell_word(fmt::format("{}={}", key, trial.values[k].text())));
  return options;
}

bool is_own_design(const Plan& plan, const Trial& trial) {
  for (std::size_t k = 0; k < plan.variables.size(); ++k) {
    const Variable& variable = plan.variables[k];
    if (!(std::abs(trial.values[k].number - variable.start.value_or(no_number)) <=
          1e-4 * (variable.max - variable.min)))
      return false;
  }
  return true;
}

void note_bounds_reached(const Plan& plan, const Trial& best, Story& story) {
  for (std::size_t k = 0; k < plan.variables.size(); ++k) {
    const Variable& variable = plan.variables[k];
    const double share = (best.values[k].number - variable.min) / (variable.max - variable.min);
    if (!variable.is_swept() && std::min(share, 1 - share) < plan.tolerance)
      story.push_back(fmt::format("{} is at its {}, so a wider range may hold a better design.", variable.name,
                                  share < 0.5 ? "min" : "max"));
  }
}

void warn_of_best(const Plan& plan, const Goal& goal, const Trial& best, Log& log) {
  if (!best.is_fit())
    log.warn(fmt::format(
        "No run is within the study's limits. In the nearest, {}. Widen the ranges, or ease the limits.", best.cause));
  if (goal.good_enough && best.cost > goal.cost_of(*goal.good_enough))
    log.warn(fmt::format("No run is good enough, with a {} of {}. Widen the ranges, or vary something more.",
                         as_words(goal.name()), goal.quantity().in_words(*goal.good_enough)));
  for (const auto& [name, is_present] : best.outcome.defects)
    if (is_present && plan.limits.empty())
      log.warn(
          fmt::format("The best design has a {}. To rule that out, give the study limits, such as {{dry_volume: 0}}.",
                      as_words(name)));
}

// Where the answer is drawn from many runs, the warnings of any of them bear on it.
void pass_on_warnings(const Trials& trials, Log& log) {
  const auto is_new = [&](const std::string& warning) {
    return std::count(log.warnings().begin(), log.warnings().end(), warning) == 0;
  };
  const auto has_news = [&](const Trial* trial) {
    return std::any_of(trial->outcome.warnings.begin(), trial->outcome.warnings.end(), is_new);
  };
  const auto first = std::find_if(trials.begin(), trials.end(), has_news);
  if (first == trials.end()) return;
  const std::vector<std::string>& warnings = (*first)->outcome.warnings;
  log.warn(fmt::format("study.csv has further warnings, from {}. Run {}: {}",
                       words::count(std::count_if(first, trials.end(), has_news), "run"), (*first)->number,
                       *std::find_if(warnings.begin(), warnings.end(), is_new)));
}

void report_best(const Ledger& ledger, const Goal& goal, const Trials& designs, Results& results, Story& story,
                 Log& log) {
  const Plan& plan = ledger.plan();
  const Trial& best = *ledger.best();
  results.set({"study", "best_run"}, std::int64_t{best.number});
  results.set({"study", "within_limits"}, best.is_fit());
  results.set({"study", "best", "objective"}, best.objective);
  results.quantities["study.best.objective"] = goal.quantity();
  for (std::size_t k = 0; k < plan.variables.size(); ++k) {
    const Value& value = best.values[k];
    results.set({"study", "best", plan.variables[k].name},
                std::isnan(value.number) ? ResultValue(value.text()) : ResultValue(value.number));
    results.quantities["study.best." + plan.variables[k].name] = plan.variables[k].quantity;
  }

  const Trial& first = *designs.front();
  const bool compares = &first != &best && !std::isnan(first.objective) && is_own_design(plan, first);
  story.push_back(fmt::format("The best of {} has {}: its {} is {}{}.", words::count(count_of(designs), "run"),
                              describe_values(plan, best.values), as_words(goal.name()),
                              goal.quantity().in_words(best.objective),
                              compares ? ", against " + goal.quantity().in_words(first.objective) + " as drawn" : ""));
  note_bounds_reached(plan, best, story);
  warn_of_best(plan, goal, best, log);
}

void report_sweep(const Ledger& ledger, const Trials& designs, Story& story) {
  story.push_back(fmt::format("The sweep has {}", words::count(count_of(designs), "run")));
  for (const std::string& key : ledger.results()) {
    const Trial* least = nullptr;
    const Trial* most = nullptr;
    for (const Trial* trial : designs) {
      const double value = trial->outcome.number(key);
      if (std::isnan(value)) continue;
      if (least == nullptr || value < least->outcome.number(key)) least = trial;
      if (most == nullptr || value > most->outcome.number(key)) most = trial;
    }
    if (least == nullptr || most == nullptr) continue;
    const auto told = [&](const Trial& trial) {
      return fmt::format("{} with {}", quantity_named(key).in_words(trial.outcome.number(key)),
                         describe_values(ledger.plan(), trial.values));
    };
    story.back() += fmt::format(", whose {} goes from {} to {}", as_words(key), told(*least), told(*most));
    break;
  }
  story.back() += ".";
  const auto breaks_limit = [](const Trial* trial) { return !trial->has_failed() && trial->excess > 0; };
  if (const auto first = std::find_if(designs.begin(), designs.end(), breaks_limit); first != designs.end())
    story.push_back(fmt::format("Beyond a limit: {}. In run {}, {}.",
                                words::count(std::count_if(first, designs.end(), breaks_limit), "run"),
                                (*first)->number, (*first)->cause));
}

void report_percentiles(const Ledger& ledger, const Trials& samples, Results& results, Story& story) {
  for (const std::string& key : ledger.results()) {
    std::vector<double> values(samples.size());
    std::transform(samples.begin(), samples.end(), values.begin(),
                   [&](const Trial* trial) { return trial->outcome.number(key); });
    std::map<int, std::string> told;
    for (const int percent : {5, 10, 50, 90, 95}) {
      const std::optional<double> value = percentile(values, percent / 100.0);
      results.set_number({"study", fmt::format("p{:02}", percent), key}, value);
      if (value) told[percent] = quantity_named(key).in_words(*value);
    }
    if (key != ledger.results().front()) continue;
    if (told.count(95) == 0)
      story.push_back(
          fmt::format("Of {}, {} have no {}{}.", words::count(count_of(samples), "sample"),
                      std::count_if(values.begin(), values.end(), [](double value) { return std::isnan(value); }),
                      as_words(key), told.count(50) > 0 ? "; the median is " + told[50] : ""));
    else
      story.push_back(fmt::format("Over {}, the median {} is {}, and nine in ten lie between {} and {}.",
                                  words::count(count_of(samples), "sample"), as_words(key), told[50], told[5],
                                  told[95]));
  }
}

void report_chances(const Plan& plan, const Trials& samples, Results& results, Story& story) {
  std::map<std::string, int> counts;
  for (const Trial* trial : samples) {
    for (const auto& [name, is_present] : trial->outcome.defects) counts[name] += is_present ? 1 : 0;
    if (!plan.limits.empty()) counts["broken_limit"] += trial->excess > 0 ? 1 : 0;
  }
  std::vector<std::string> told;
  for (const auto& [name, count] : counts) {
    const double chance = 1.0 * count / count_of(samples);
    results.set({"study", "chances", name}, chance);
    told.push_back(count == 0 ? "none has a " + as_words(name)
                              : fmt::format("{} have a {}", words::percent(chance), as_words(name)));
  }
  if (!told.empty()) story.push_back("Of those samples, " + words::list(told) + ".");
}

}  // namespace

void add_findings(const Ledger& ledger, Results& results, Log& log) {
  const Plan& plan = ledger.plan();
  Trials designs;
  Trials samples;  // that ran
  Trials failures;
  for (const Trial& trial : ledger.trials()) {
    if (trial.has_failed()) failures.push_back(&trial);
    if (!ledger.is_sample(trial)) designs.push_back(&trial);
    if (ledger.is_sample(trial) && !trial.has_failed()) samples.push_back(&trial);
  }
  const auto runs = static_cast<std::int64_t>(ledger.trials().size());
  results.set({"study", "runs"}, runs);
  results.set({"study", "failed"}, std::int64_t{count_of(failures)});

  Story story;
  const bool has_answer = plan.goal ? ledger.best() != nullptr : count_of(failures) < runs;
  if (!has_answer) {
    results.converged = results.converged && count_of(failures) < runs;
    story.push_back(fmt::format("None of the study's {} gives an answer.", words::count(runs, "run")));
    story.push_back("In the first: " + ledger.trials().front().cause);
    if (results.converged) log.warn("The study found no best design. Widen its ranges, or give it another goal.");
  } else if (plan.goal) {
    report_best(ledger, *plan.goal, designs, results, story, log);
  } else if (!designs.empty()) {
    report_sweep(ledger, designs, story);
    pass_on_warnings(designs, log);
  }
  if (!samples.empty()) {
    results.set({"study", "samples"}, std::int64_t{count_of(samples)});
    report_percentiles(ledger, samples, results, story);
    report_chances(plan, samples, results, story);
    pass_on_warnings(samples, log);
  }
  if (has_answer && !failures.empty())
    log.warn(fmt::format("{} of the study's {} failed, and {} left out; study.csv has each cause. Run {}: {}",
                         count_of(failures), words::count(runs, "run"), failures.size() > 1 ? "are" : "is",
                         failures.front()->number, failures.front()->cause));

  story.emplace_back(ledger.best() != nullptr ? "The best design:" : "The deck as it stands:");
  for (const std::string& line : results.story) story.push_back(line.rfind("  ", 0) == 0 ? line : "  " + line);
  if (ledger.best() != nullptr) story.push_back("To run it alone, add " + options_for(plan, *ledger.best()));
  results.story = std::move(story);
  const std::vector<Plot> plots = plots_of(ledger);
  results.plots.insert(results.plots.begin(), plots.begin(), plots.end());
}

}  // namespace sprue::study
