#pragma once

// The keys about heat that flow and heat share, and how they are read.

#include <string>
#include <vector>

#include "core/base/log.hpp"
#include "core/input/entry.hpp"
#include "physics/common/thermal.hpp"

namespace sprue {

/// A constant temperature.
Key temperature_key(std::string name, std::string meaning);
Key initial_temperature_key();
Key density_key();
Key conductivity_key();
Key specific_heat_key();

/// A boundary's `temperature`, `heat_transfer` and `heat_flux`, after its own keys.
std::vector<Key> with_thermal_condition(std::vector<Key> keys);
std::vector<std::string> thermal_condition_names();

/// K. It warns of a bare number that looks like degrees Celsius.
Expression read_temperature(const Entry& temperature, Log& log);
/// From a table with `conductivity`, and perhaps `density` and `specific_heat`.
ThermalMaterial read_material(const Entry& table, Log& log);
ThermalCondition read_thermal_condition(const Entry& boundary, Log& log);
/// From the deck's root. A transient run needs it, and a steady one has no use for it.
Expression read_initial_temperature(const Entry& deck, Log& log);

}  // namespace sprue
