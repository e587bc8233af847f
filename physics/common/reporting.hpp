#pragma once

// The results and the sentences that flow and heat share.

#include <optional>
#include <string>
#include <vector>

#include "core/results/results.hpp"
#include "physics/common/controls.hpp"
#include "physics/common/measures.hpp"
#include "physics/common/thermal.hpp"

namespace sprue {

/// `converged`, `time` and `solver.*`.
void report_ending(const Ending& ending, Results& results);
void mark_probes(const std::vector<Probe>& probes, Results& results);
/// `energy.*` and `conservation.energy`.
void report_energy(const EnergyBalance& energy, Results& results);
/// min_, max_ and mean_`quantity` under `table`; null for a spread over nothing.
void report_spread(const ResultKey& table, const std::string& quantity, const std::optional<Spread>& spread,
                   Results& results);

/// How and where the iteration failed, without what to try.
std::vector<std::string> tell_failure(const Ending& ending, const IterationLimits& limits,
                                      const std::optional<TimeSpan>& time);
/// "It took 12 iterations."
std::string tell_effort(const Ending& ending, const std::optional<TimeSpan>& time);
/// "180 °C, from 150 °C to 200 °C".
std::string tell_temperatures(const Spread& spread);
/// "takes 2.1 kW out", or "brings 5 W in".
std::string tell_heat_flow(double outward);

/// `in_words` of a constant, or else "a formula".
std::string describe_value(const Expression& value, std::string (*in_words)(double));
std::string describe_velocity(const Vec3& velocity);
/// "conductivity 0.2 W/(m K)", and the specific heat if there is one.
std::string describe_material(const ThermalMaterial& material);
/// "insulated", or "held at 20 °C".
std::string describe_condition(const ThermalCondition& condition);
/// A line for each probe, and one on time and the iteration's limits.
std::vector<std::string> describe_controls(const std::vector<Probe>& probes, const std::optional<TimeSpan>& time,
                                           const IterationLimits& limits);

}  // namespace sprue
