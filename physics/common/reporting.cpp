#include "physics/common/reporting.hpp"

#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "core/base/words.hpp"

namespace sprue {
namespace {

std::string describe_property(const Property& property, const char* unit) {
  const Property::Row& first = property.rows.front();
  const Property::Row& last = property.rows.back();
  if (property.rows.size() == 1) return fmt::format("{} {}", words::number(first.value), unit);
  return fmt::format("by a table, from {} {} at {} to {} at {}", words::number(first.value), unit,
                     words::temperature(first.temperature), words::number(last.value),
                     words::temperature(last.temperature));
}

std::string heat_flux(double value) { return words::number(value) + " W/m²"; }

}  // namespace

void report_ending(const Ending& ending, Results& results) {
  results.converged = ending.kind == Ending::Kind::converged;
  if (ending.steps > 0) results.time = ending.time;
  results.set({"solver", "iterations"}, ending.iterations);
  results.set({"solver", "steps"}, ending.steps);
  results.set({"solver", "linear_solves"}, ending.linear_solves);
  results.set({"solver", "linear_iterations"}, ending.linear_iterations);
  results.set({"solver", "error"}, ending.error);
}

void mark_probes(const std::vector<Probe>& probes, Results& results) {
  for (const Probe& probe : probes) results.marks.push_back({Mark::Kind::sensor, probe.name, {probe.position}});
}

void report_energy(const EnergyBalance& energy, Results& results) {
  results.set({"energy", "carried"}, energy.carried);
  results.set({"energy", "conducted"}, energy.conducted);
  results.set({"energy", "stored"}, energy.stored);
  results.set({"energy", "generated"}, energy.generated);
  results.set({"conservation", "energy"}, energy.error);
}

void report_spread(const ResultKey& table, const std::string& quantity, const std::optional<Spread>& spread,
                   Results& results) {
  const auto set = [&](const char* prefix, double Spread::*member) {
    ResultKey key = table;
    key.push_back(prefix + quantity);
    results.set(std::move(key), spread ? ResultValue((*spread).*member) : ResultValue());
  };
  set("min_", &Spread::min);
  set("max_", &Spread::max);
  set("mean_", &Spread::mean);
}

std::vector<std::string> tell_failure(const Ending& ending, const IterationLimits& limits,
                                      const std::optional<TimeSpan>& time) {
  const std::string when =
      time ? fmt::format(", at {} of {}", words::duration(ending.time), words::duration(time->end)) : "";
  const std::string where = fmt::format("The values changed most at {}.", words::position(ending.where));
  if (ending.kind == Ending::Kind::diverged)
    return {fmt::format("The run diverged after {}{}, and its numbers mean nothing.",
                        words::count(ending.iterations, "iteration"), when),
            where};
  const std::string error = std::isfinite(ending.error) ? "about " + words::number(ending.error) : "not yet falling";
  return {fmt::format("The run reached its limit of {}{}. Its error is {}, and the tolerance is {}.",
                      words::count(limits.max_iterations, "iteration"), when, error, words::number(limits.tolerance)),
          where};
}

std::string tell_effort(const Ending& ending, const std::optional<TimeSpan>& time) {
  const std::string iterations = words::count(ending.iterations, "iteration");
  if (!time) return fmt::format("The run converged in {}.", iterations);
  return fmt::format("That is the state after {}, reached in {} and {}.", words::duration(ending.time),
                     words::count(ending.steps, "step"), iterations);
}

std::string tell_temperatures(const Spread& spread) {
  const std::string low = words::temperature(spread.min);
  const std::string high = words::temperature(spread.max);
  if (low == high) return words::temperature(spread.mean);
  return fmt::format("{} on average, from {} to {}", words::temperature(spread.mean), low, high);
}

std::string tell_heat_flow(double outward) {
  return outward < 0 ? fmt::format("brings {} in", words::power(-outward))
                     : fmt::format("takes {} out", words::power(outward));
}

std::string describe_value(const Expression& value, std::string (*in_words)(double)) {
  return value.is_constant() ? in_words(value({})) : "a formula";
}

std::string describe_velocity(const Vec3& velocity) {
  return fmt::format("({}, {}, {}) m/s", words::number(velocity.x), words::number(velocity.y),
                     words::number(velocity.z));
}

std::string describe_material(const ThermalMaterial& material) {
  std::string text = "conductivity " + describe_property(material.conductivity, "W/(m K)");
  if (material.specific_heat.rows.front().value > 0)
    text += "; specific heat " + describe_property(material.specific_heat, "J/(kg K)");
  return text;
}

std::string describe_condition(const ThermalCondition& condition) {
  using Kind = ThermalCondition::Kind;
  if (condition.kind == Kind::insulated) return "insulated";
  if (condition.kind == Kind::heat_flux) return "heated by " + describe_value(condition.value, heat_flux);
  const std::string temperature = describe_value(condition.value, words::temperature);
  if (condition.kind == Kind::temperature) return "held at " + temperature;
  return fmt::format("{} W/(m² K) to surroundings at {}", words::number(condition.coefficient), temperature);
}

std::vector<std::string> describe_controls(const std::vector<Probe>& probes, const std::optional<TimeSpan>& time,
                                           const IterationLimits& limits) {
  std::vector<std::string> lines;
  lines.reserve(probes.size() + 1);
  for (const Probe& probe : probes)
    lines.push_back(fmt::format("Probe {} at {}.", probe.name, words::position(probe.position)));
  const std::string span =
      time ? fmt::format("covers {} in {}, and each", words::duration(time->end), words::count(time->steps(), "step"))
           : "is steady, and";
  lines.push_back(fmt::format("The run {} iterates to a tolerance of {}, at most {}.", span,
                              words::number(limits.tolerance), words::count(limits.max_iterations, "time")));
  return lines;
}

}  // namespace sprue
