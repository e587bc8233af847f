#include "apps/study/read.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "apps/study/knobs.hpp"
#include "core/base/words.hpp"
#include "core/input/values.hpp"
#include "io/deck/deck.hpp"

namespace sprue::study {
namespace {

constexpr double most_combinations = 100'000;

double number_for(const Quantity& quantity, const Section& value) {
  return Entry::checked(value, key::quantity("", quantity.dimension, "")).number();
}

// The name of a result is checked by the first run, so a slip in it must not be blamed on its unit.
void refuse_unknown_unit(const Result& result, const Section& value) {
  for (const Section& child : value.children) refuse_unknown_unit(result, child);
  if (value.kind == Section::Kind::scalar && quantity_named(result.key).name.empty() &&
      value.text.find('%') == std::string::npos && carries_unit(value.text, value.place))
    throw InputError(result.place, fmt::format("no result called '{}' is known to have a unit", result.key),
                     "Check its spelling against summary.json. If it is right, give the number in SI, with no unit.");
}

// The best design of all would lack it, and so seem to have no answer.
void refuse_list_item(const Result& result) {
  if (result.is_of_an_item())
    throw InputError(result.place, fmt::format("a run may have nothing in the list that {} is from", result.key),
                     "Name a result that every run has, such as dry_volume or dry_spots.length.");
}

std::optional<Goal> read_goal(const Entry& study) {
  std::optional<Goal> goal;
  for (const auto& [name, kind] :
       {std::pair{"minimize", Goal::Kind::minimize}, std::pair{"maximize", Goal::Kind::maximize},
        std::pair{"target", Goal::Kind::target}}) {
    const Entry entry = study[name];
    if (!entry.given()) continue;
    if (goal)
      throw InputError(entry.place(), "the study has a goal already",
                       "Give one of minimize, maximize and target, and put other results under limits.");
    goal = Goal{kind, {}};
    if (kind != Goal::Kind::target) {
      goal->results.push_back({{entry.text(), entry.place()}});
    } else {
      for (const Entry& each : entry.entries()) {
        const Result result{each.name(), each.place()};
        refuse_unknown_unit(result, each.as_written());
        goal->results.push_back({result, number_for(quantity_named(each.name()), each.as_written())});
      }
    }
    for (const Target& result : goal->results) refuse_list_item(result);
    if (goal->results.empty())
      throw InputError(entry.place(), "there is no target", "Give results with their values: {fill_time: 10 min}.");
    if (study["good_enough"].given())
      goal->good_enough = number_for(goal->quantity(), study["good_enough"].as_written());
  }
  return goal;
}

void add_limits(const Entry& entry, std::vector<Limit>& limits) {
  const Dimension dimension = quantity_named(entry.name()).dimension;
  const Key key = key::quantity("limit", dimension, "A number alone is the most that the result may be.")
                      .or_table({key::quantity("min", dimension, ""), key::quantity("max", dimension, "")});
  const Result result{entry.name(), entry.place()};
  refuse_list_item(result);
  refuse_unknown_unit(result, entry.as_written());
  const Entry limit = Entry::checked(entry.as_written(), key);
  if (!limit.is_table()) return limits.push_back({result, limit.number(), true});
  const std::optional<double> min = limit["min"].number_if_given();
  const std::optional<double> max = limit["max"].number_if_given();
  if (!min && !max) throw InputError(entry.place(), "this limit is empty", "Give min, max or both.");
  if (min && max && *min > *max) throw InputError(entry.place(), "min is above max", "Swap them.");
  if (min) limits.push_back({result, *min, false});
  if (max) limits.push_back({result, *max, true});
}

void refuse_unused(const Entry& study, std::initializer_list<const char*> names, const std::string& without) {
  for (const char* name : names)
    if (study[name].given())
      throw InputError(study[name].place(), "this has no meaning without " + without, "Add that, or remove this.");
}

void check_parts_fit(const Entry& study, const Plan& plan) {
  if (plan.variables.empty() && plan.scatters.empty())
    throw InputError(study.place(), "the study changes nothing",
                     "Give vary: {x: {key: gates.spot.at.0, min: 0.1, max: 0.7}}, or scatter.");
  if (plan.variables.empty()) refuse_unused(study, {"minimize", "maximize", "target", "max_runs"}, "vary");
  if (plan.scatters.empty()) refuse_unused(study, {"samples"}, "scatter");
  if (plan.goal) return;
  refuse_unused(study, {"good_enough"}, "minimize, maximize or target");
  for (const Variable& variable : plan.variables)
    if (!variable.is_swept())
      throw InputError(variable.place, "there is nothing to search this range for",
                       "Give the study a goal, such as minimize: fill_time; or sweep the range with steps: 5.");
  if (!plan.variables.empty() && !plan.scatters.empty())
    throw InputError(study["scatter"].place(), "the sweep has no best design for the samples to lie about",
                     "Give the study a goal, such as minimize: fill_time.");
}

int read_max_runs(const Entry& study, const Plan& plan) {
  const double combinations = plan.sweep_size();
  const Entry given = study["max_runs"];
  const double most = given.given() ? given.integer() : most_combinations;
  if (combinations > most)
    throw InputError(given.given() ? given.place() : study["vary"].place(),
                     fmt::format("the sweep has {} combinations, above the limit of {}", words::number(combinations),
                                 words::count(std::llround(most), "run")),
                     given.given() ? "Allow more runs, or sweep fewer values." : "Sweep fewer values.");
  constexpr int runs_a_dimension = 20;
  const double usual = combinations * (plan.searched_count() > 0 ? runs_a_dimension * (plan.searched_count() + 1) : 1);
  return static_cast<int>(given.given() ? most : std::min(usual, most));
}

}  // namespace

Plan read_plan(const Entry& deck, const Key& deck_key) {
  const Entry study = deck["study"];
  Plan plan{deck.as_written()};
  io::apply_override(plan.deck, "study=null");
  for (const Entry& entry : study["vary"].entries())
    plan.variables.push_back(read_variable(entry, plan.deck, deck_key));
  for (const Entry& entry : study["scatter"].entries())
    plan.scatters.push_back(read_scatter(entry, plan.deck, deck_key));
  plan.goal = read_goal(study);
  for (const Entry& entry : study["limits"].entries()) add_limits(entry, plan.limits);
  if (study["watch"].given())
    for (const Section& name : names_in(study["watch"].as_written())) plan.watched.push_back({name.text, name.place});
  refuse_clashes(plan);
  check_parts_fit(study, plan);
  plan.max_runs = read_max_runs(study, plan);
  plan.tolerance = study["tolerance"].number();
  plan.samples = plan.scatters.empty() ? 0 : study["samples"].integer();
  plan.seed = study["seed"].integer();
  plan.ranks_per_run = study["ranks_per_run"].integer();
  return plan;
}

}  // namespace sprue::study
