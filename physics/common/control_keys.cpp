#include "physics/common/control_keys.hpp"

#include <utility>

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "linalg/solver/settings.hpp"

namespace sprue {

Key time_key() {
  return key::table("time", "The span of a transient run. Without it, the run is steady.",
                    {key::quantity("step", dim::time, "The longest time step.").required().above(0),
                     key::quantity("end", dim::time, "When the run ends.").required().above(0)});
}

Key probes_key() {
  return key::named("probes", "Points at which the fields are reported.", key::position("probe", "Its position."));
}

Key solver_key(std::vector<Key> more) {
  more.push_back(key::quantity("tolerance", dim::number, "The relative error that the iteration may leave.")
                     .at_least(1e-14)
                     .at_most(0.1));
  more.push_back(key::integer("max_iterations", "The most outer iterations, in all or in each time step.").at_least(1));
  more.push_back(inner_linear_key());
  return key::table("solver", "The numerical method.", std::move(more));
}

Key inner_linear_key() { return linalg::settings_key(0.9); }

std::optional<TimeSpan> read_time(const Entry& time) {
  constexpr double most_steps = 1e6;
  if (!time.given()) return {};
  const TimeSpan span{time["step"].number(), time["end"].number()};
  if (span.end / span.step > most_steps + 0.5)
    throw InputError(
        time["step"].place(),
        fmt::format("{} in steps of {} would take {} of them, above the limit of a million", words::duration(span.end),
                    words::duration(span.step), words::number(span.end / span.step)),
        "Take longer steps or end sooner. A bare number is in seconds.");
  return span;
}

std::vector<Probe> read_probes(const Entry& probes) {
  std::vector<Probe> all;
  for (const Entry& entry : probes.entries()) all.push_back({entry.name(), entry.vec3(), entry.place()});
  return all;
}

IterationLimits read_limits(const Entry& solver, const IterationLimits& defaults) {
  IterationLimits limits = defaults;
  limits.tolerance = solver["tolerance"].number_if_given().value_or(defaults.tolerance);
  if (solver["max_iterations"].given()) limits.max_iterations = solver["max_iterations"].integer();
  return limits;
}

}  // namespace sprue
