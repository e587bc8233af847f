#include "physics/infusion/supply.hpp"

namespace sprue::infusion {
namespace {

const Schedule one = Schedule::constant(1);

// By the resin's own age, the viscosity is in the conductances.
double times_fluidity(const Resin& resin, const Schedule& value, double from, double to) {
  if (resin.clock == Resin::Clock::injection) return integral(value, one, from, to);
  return resin.fresh_viscosity() * integral(value, resin.viscosity, from, to);
}

}  // namespace

double fluidity_at(const Case& setup, double time) {
  const Resin& resin = setup.resin;
  return resin.clock == Resin::Clock::injection ? 1 : resin.fresh_viscosity() / resin.viscosity(time);
}

double pumped_by(const Case& setup, const std::vector<Index>& pumps, double from, double to) {
  double volume = 0;
  for (const Index pump : pumps) volume += integral(setup.gates[pump].flow_rate.value(), one, from, to);
  return volume;
}

Span::Span(const Case& setup, const std::vector<Drive>& drives, double from, double to)
    : duration(to - from),
      fluid_time(times_fluidity(setup.resin, one, from, to)),
      fluidity(fluidity_at(setup, to)),
      supplies(drives.size()) {
  const double base = setup.base_pressure();
  for (Index g = 0; g < count_of(setup.gates); ++g) {
    const Gate& gate = setup.gates[g];
    if (drives[g] == Drive::closed) continue;
    if (drives[g] == Drive::pump) {
      supplies[g] = {pumped_by(setup, {g}, from, to), gate.flow_rate.value()(to)};
      continue;
    }
    const Schedule& pressure = gate.pressure.value();
    supplies[g] = {times_fluidity(setup.resin, pressure, from, to) - base * fluid_time,
                   fluidity * (pressure(to) - base),
                   gate.hose ? gate.hose->conductance() / setup.resin.fresh_viscosity() : 0};
  }
}

}  // namespace sprue::infusion
