#include "physics/infusion/case.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "physics/infusion/port_deck.hpp"

namespace sprue::infusion {
namespace {

Resin read_resin(const Entry& entry) {
  Resin resin{read_schedule(entry["viscosity"]), entry["density"].number_if_given(),
              entry["gel_time"].number_if_given()};
  if (entry["clock"].text() == "injection" && (resin.gel_time || !resin.viscosity.is_constant()))
    resin.clock = Resin::Clock::injection;
  return resin;
}

Vec3 read_gravity(const Entry& entry, const Resin& resin, Log& log) {
  if (!entry.given()) return {};
  const Vec3 gravity = entry.vec3();
  if (norm(gravity) > 0 && !resin.density)
    throw InputError(entry.place(), "the resin has no density, so its weight is unknown",
                     "Add resin.density, such as 1100 kg/m^3.");
  if (std::abs(norm(gravity) - 1) < 0.01)
    log.warn(to_string(entry.place()) + " is 1 m/s². It is not a direction: the earth's is 9.81 m/s².");
  return gravity;
}

// Left out, it is that of the vents, which have drawn the air down before the resin comes.
void settle_cavity_pressure(const Entry& deck, Case& setup, Log& log) {
  if (deck["cavity_pressure"].given() || setup.vents.empty()) return;
  const std::vector<Entry> vents = deck["vents"].entries();
  if (!std::all_of(vents.begin(), vents.end(), [](const Entry& vent) { return vent["pressure"].given(); }))
    return log.warn(
        "The deck has vents but no cavity_pressure, so the mould is taken to hold a perfect vacuum. Give "
        "cavity_pressure: 0 if that is meant.");
  setup.cavity_pressure = forever;
  setup.cavity_pressure = setup.base_pressure();
}

void warn_of_low_pressures(const Case& setup, Log& log) {
  constexpr double lowest_likely = 100;  // Pa
  for (const Gate& gate : setup.gates)
    if (gate.pressure && gate.pressure->highest() < lowest_likely && norm(setup.gravity) == 0)
      log.warn(
          fmt::format("{} is at {}, which is next to nothing. A bare number is in Pa: write the unit, as in 2 bar.",
                      to_string(gate.site.name.place), words::pressure(gate.pressure->highest())));
}

void warn_of_late_gates(const Case& setup, Log& log) {
  for (const Gate& gate : setup.gates)
    if (gate.open && gate.open->time >= setup.last_time())
      log.warn(fmt::format("{} opens after {}, and the resin has gelled or the run has ended after {}.",
                           to_string(gate.site.name.place), words::duration(*gate.open->time),
                           words::duration(setup.last_time())));
}

void warn_of_shared_names(const Case& setup, Log& log) {
  for (const Gate& gate : setup.gates)
    for (const Sensor& sensor : setup.sensors)
      if (sensor.name == gate.site.name.name)
        log.warn(
            fmt::format("A gate and a sensor are both called '{}'. Of the history's two columns of that name, the "
                        "gate's is the first.",
                        sensor.name));
}

}  // namespace

double Case::base_pressure() const {
  double lowest = cavity_pressure;
  for (const Vent& vent : vents) lowest = std::min(lowest, vent.pressure);
  return lowest;
}

double Case::last_time() const {
  return std::min(end_time.value_or(forever),
                  resin.clock == Resin::Clock::start ? resin.gel_time.value_or(forever) : forever);
}

bool Case::can_trap_air() const {
  return std::any_of(vents.begin(), vents.end(),
                     [&](const Vent& vent) { return vent.pressure > 0 || cavity_pressure > 0; });
}

Case read_case(const Entry& deck, Log& log) {
  Case setup;
  setup.resin = read_resin(deck["resin"]);
  setup.gravity = read_gravity(deck["gravity"], setup.resin, log);
  setup.cavity_pressure = deck["cavity_pressure"].number();
  setup.history_step = deck["time"]["step"].number_if_given();
  setup.history_step_place = deck["time"]["step"].place();
  setup.end_time = deck["time"]["end"].number_if_given();
  setup.front = deck["solver"]["front"].text() == "layer" ? Front::layer : Front::spill;
  setup.solver = linalg::read_settings(deck["solver"]["linear"]);
  setup.sensors = read_sensors(deck["sensors"]);
  setup.vents = read_vents(deck["vents"], setup);
  settle_cavity_pressure(deck, setup, log);
  setup.structure = laminate::read_structure(deck, setup.base_pressure(), log);
  setup.gates = read_gates(deck["gates"], setup);
  warn_of_low_pressures(setup, log);
  warn_of_late_gates(setup, log);
  warn_of_shared_names(setup, log);
  return setup;
}

}  // namespace sprue::infusion
