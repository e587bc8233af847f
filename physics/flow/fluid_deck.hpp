#pragma once

#include <filesystem>

#include "physics/flow/case.hpp"

namespace sprue::flow {

/// From the deck's `fluid`. Every rank reads a rheometer's table for itself, from the deck's `folder`, and fits it
/// alike.
Fluid read_fluid(const Entry& entry, const std::filesystem::path& folder, Log& log);

/// Refuses those of `names` that `table` has. It is for a deck without the energy equation, which alone uses them.
void refuse_thermal_keys(const Entry& table, const std::vector<std::string>& names);

/// Refuses a constant temperature at which the shift has no value.
void refuse_below_wlf_pole(const TemperatureShift& shift, const Expression& temperature, const Place& place);

}  // namespace sprue::flow
