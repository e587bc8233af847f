#include "apps/study/trial.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <tuple>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace sprue::study {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Outcome, status, failure, numbers, highlights, defects, warnings, seconds)

namespace {

double relative(double value, double reference) {
  return (value - reference) / (reference == 0 ? 1 : std::abs(reference));
}

// Targets are missed by the root mean square of their relative errors.
double objective_of(const Goal& goal, const Outcome& outcome) {
  if (goal.kind != Goal::Kind::target) return outcome.number(goal.name());
  double sum = 0;
  for (const Target& target : goal.results) sum += std::pow(relative(outcome.number(target.key), target.value), 2);
  return std::sqrt(sum / static_cast<double>(goal.results.size()));
}

std::string lack_of(const std::string& key, const Outcome& outcome) {
  std::string text = "it has no " + key;
  for (const auto& [name, is_present] : outcome.defects)
    if (is_present) text.append(", and a ").append(as_words(name));
  return text;
}

std::string breach_of(const Limit& limit, double value) {
  const Quantity quantity = quantity_named(limit.key);
  return fmt::format("{} is {}, {} its limit of {}", limit.key, quantity.in_words(value),
                     limit.is_ceiling ? "above" : "below", quantity.in_words(limit.bound));
}

}  // namespace

Outcome Outcome::of(const Results& results) {
  Outcome outcome;
  outcome.numbers = results.numbers();
  outcome.highlights = results.highlights;
  outcome.warnings = std::get<std::vector<std::string>>(results.at("warnings"));
  for (const Defect& defect : results.defects) {
    outcome.defects[defect.name] = defect.is_present;
    if (defect.is_present && !defect.spoils.empty()) outcome.numbers[defect.spoils] = no_number;
  }
  if (!results.converged) {
    outcome.status = Status::not_converged;
    outcome.failure = results.story.empty() ? "The solver did not converge." : results.story.front();
  }
  return outcome;
}

double Outcome::number(const std::string& key) const {
  const auto found = numbers.find(key);
  return found == numbers.end() || status != Status::finished ? no_number : found->second;
}

// Unlike JSON, MessagePack keeps what is not a number.
std::string pack(const Outcome& outcome) {
  std::string bytes;
  nlohmann::json::to_msgpack(outcome, bytes);
  return bytes;
}

std::vector<Outcome> unpack(const std::vector<char>& bytes) {
  std::istringstream stream(std::string(bytes.begin(), bytes.end()));
  std::vector<Outcome> outcomes;
  while (stream.peek() != std::istringstream::traits_type::eof())
    outcomes.push_back(nlohmann::json::from_msgpack(stream, /*strict=*/false).get<Outcome>());
  return outcomes;
}

Trial::Trial(const Plan& plan, int run, std::vector<Value> given, Outcome found)
    : number(run), values(std::move(given)), outcome(std::move(found)) {
  std::vector<std::string> causes;
  if (plan.goal) {
    objective = objective_of(*plan.goal, outcome);
    cost = plan.goal->cost_of(objective);
    for (const Target& result : plan.goal->results)
      if (std::isnan(outcome.number(result.key))) causes.push_back(lack_of(result.key, outcome));
  }
  for (const Limit& limit : plan.limits) {
    const double value = outcome.number(limit.key);
    excesses.push_back(std::isnan(value) ? 1 : (limit.is_ceiling ? 1 : -1) * relative(value, limit.bound));
    if (excesses.back() <= 0) continue;
    excess += excesses.back();
    causes.push_back(std::isnan(value) ? lack_of(limit.key, outcome) : breach_of(limit, value));
  }
  cause = has_failed() ? outcome.failure : fmt::format("{}", fmt::join(causes, "; "));
  std::replace(cause.begin(), cause.end(), '\n', ' ');
}

bool Trial::is_better_than(const Trial& other) const {
  if (std::isnan(cost) || std::isnan(other.cost)) return !std::isnan(cost);
  return std::tie(excess, cost) < std::tie(other.excess, other.cost);
}

}  // namespace sprue::study
