#include "apps/study/plan.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "apps/study/sampling.hpp"
#include "core/base/types.hpp"
#include "core/base/words.hpp"
#include "core/input/units.hpp"
#include "core/input/values.hpp"
#include "io/deck/deck.hpp"

namespace sprue::study {
namespace {

std::string flow_text(const Section& section) {
  if (section.kind != Section::Kind::list && section.kind != Section::Kind::table) return section.text;
  const bool is_list = section.kind == Section::Kind::list;
  std::vector<std::string> items(section.children.size());
  std::transform(section.children.begin(), section.children.end(), items.begin(),
                 [&](const Section& child) { return (is_list ? "" : child.name + ": ") + flow_text(child); });
  return fmt::format(is_list ? "[{}]" : "{{{}}}", fmt::join(items, ", "));
}

std::string describe(const Variable& variable) {
  const std::string range = variable.is_swept()
                                ? "takes " + words::count(count_of(variable.values), "value")
                                : fmt::format("lies between {} and {}", variable.quantity.in_words(variable.min),
                                              variable.quantity.in_words(variable.max));
  return fmt::format("  {}, which is {}, {}.", variable.name, words::list(variable.keys), range);
}

std::string describe(const Scatter& scatter) {
  std::string law = fmt::format("is uniform between {} and {}", scatter.quantity.in_words(scatter.min),
                                scatter.quantity.in_words(scatter.max));
  if (scatter.law == Scatter::Law::log_normal)
    law = "is log-normal, with a deviation of " + words::percent(scatter.deviation);
  if (scatter.law == Scatter::Law::normal)
    law = fmt::format("is normal, with a deviation of {} {}", words::number(scatter.deviation),
                      si_unit(scatter.quantity.dimension));
  return fmt::format("  {}, which is {}, {}.", scatter.name, words::list(scatter.keys),
                     law.substr(0, law.find_last_not_of(' ') + 1));
}

std::string describe(const Goal& goal) {
  if (goal.kind != Goal::Kind::target)
    return fmt::format("It seeks the {} {}.", goal.kind == Goal::Kind::minimize ? "least" : "greatest", goal.name());
  std::vector<std::string> targets(goal.results.size());
  std::transform(goal.results.begin(), goal.results.end(), targets.begin(), [](const Target& target) {
    return fmt::format("{} of {}", target.key, quantity_named(target.key).in_words(target.value));
  });
  return "It seeks a " + words::list(targets) + ".";
}

}  // namespace

// Adding zero takes the sign from -0.
Value Value::of(double number) { return {{Section::Kind::scalar, "", fmt::format("{}", number + 0.0)}, number + 0.0}; }

std::string Value::text() const { return flow_text(written); }

std::string name_of(const std::vector<Value>& values) {
  std::string name = "design";
  for (const Value& value : values) name += "\n" + value.text();
  return name;
}

std::string Knob::in_words(const Value& value) const {
  return name + " " + (std::isnan(value.number) ? value.text() : quantity.in_words(value.number));
}

Value Variable::at(double share) const {
  const double exact = min + share * (max - min);
  if (is_whole) return Value::of(std::round(exact));
  constexpr int digits_of_the_range = 5;
  const int last_place = static_cast<int>(std::floor(std::log10(max - min))) - digits_of_the_range + 1;
  // Through text, since a product with a power of ten would bring back the digits that were dropped.
  const double rounded = std::stod(fmt::format("{:.0f}e{}", exact / std::pow(10, last_place), last_place));
  return Value::of(std::clamp(rounded, min, max));
}

double Scatter::quantile(double share, double nominal) const {
  if (law == Law::uniform) return min + share * (max - min);
  const double score = normal_score(share);
  if (law == Law::normal) return nominal + deviation * score;
  return nominal * std::exp(score * std::sqrt(std::log1p(deviation * deviation)));
}

// A gate may be called 1, so a number in the key proves nothing.
bool Result::is_of_an_item() const { return key.rfind("dry_spots.", 0) == 0 && key != "dry_spots.length"; }

double Plan::sweep_size() const {
  double size = 1;
  for (const Variable& variable : variables) size *= std::max(count_of(variable.values), 1);
  return size;
}

int Plan::searched_count() const {
  return static_cast<int>(
      std::count_if(variables.begin(), variables.end(), [](const Variable& each) { return !each.is_swept(); }));
}

std::vector<Result> Plan::results() const {
  std::vector<Result> all;
  if (goal) all.assign(goal->results.begin(), goal->results.end());
  all.insert(all.end(), limits.begin(), limits.end());
  all.insert(all.end(), watched.begin(), watched.end());
  return all;
}

std::vector<double> Plan::first_shares() const {
  std::vector<double> shares;
  for (const Variable& variable : variables)
    if (!variable.is_swept())
      shares.push_back(variable.start ? (*variable.start - variable.min) / (variable.max - variable.min) : 0.5);
  return shares;
}

// The first variable changes fastest.
Design Plan::design(int combination, const std::vector<double>& shares) const {
  Design made{deck};
  auto share = shares.begin();
  for (const Variable& variable : variables) {
    const int count = std::max(count_of(variable.values), 1);
    made.values.push_back(variable.is_swept() ? variable.values[combination % count] : variable.at(*share++));
    combination /= count;
    for (const std::string& key : variable.keys)
      io::set_value(made.deck, key, made.values.back().written, variable.place);
  }
  return made;
}

Design Plan::sample(Design nominal, const std::vector<double>& shares) const {
  Design made = nominal;
  for (std::size_t s = 0; s < scatters.size(); ++s) {
    const Scatter& scatter = scatters[s];
    std::optional<Value> first;
    for (const std::string& key : scatter.keys)
      for (const Section* scalar : scalars_at(nominal.deck, key)) {
        const double given = parse_quantity(scalar->text, scatter.quantity.dimension, scalar->place);
        const Value value = Value::of(scatter.quantile(shares[s], given));
        io::set_value(made.deck, scalar->place.key, value.written, scatter.place);
        if (!first) first = value;
      }
    made.values.push_back(first.value_or(Value()));
  }
  return made;
}

std::vector<std::string> Plan::describe() const {
  std::vector<std::string> lines;
  if (!variables.empty())
    lines.push_back(searched_count() > 0
                        ? fmt::format("The study makes up to {}.", words::count(max_runs, "run"))
                        : fmt::format("The study makes {}.", words::count(std::llround(sweep_size()), "run")));
  if (goal) lines.back() += " " + study::describe(*goal);
  for (const Variable& variable : variables) lines.push_back(study::describe(variable));
  if (!scatters.empty())
    lines.push_back(fmt::format("The study draws {} about {}.", words::count(samples, "sample"),
                                goal ? "the best design" : "the deck's values"));
  for (const Scatter& scatter : scatters) lines.push_back(study::describe(scatter));
  for (const Limit& limit : limits)
    lines.push_back(fmt::format("  {} must be at {} {}.", limit.key, limit.is_ceiling ? "most" : "least",
                                quantity_named(limit.key).in_words(limit.bound)));
  return lines;
}

std::string as_words(std::string name) {
  if (name.find('.') == std::string::npos) std::replace(name.begin(), name.end(), '_', ' ');
  return name;
}

std::vector<const Section*> scalars_at(const Section& deck, const std::string& key) {
  std::vector<const Section*> found;
  if (deck.place.key == key && deck.kind == Section::Kind::scalar) return {&deck};
  for (const Section& child : deck.children) {
    const bool is_item = deck.place.key == key && deck.kind == Section::Kind::list;
    if (is_item && child.kind != Section::Kind::scalar) return {};
    const std::vector<const Section*> within = scalars_at(child, is_item ? child.place.key : key);
    found.insert(found.end(), within.begin(), within.end());
  }
  return found;
}

}  // namespace sprue::study
