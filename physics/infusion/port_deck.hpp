#pragma once

// How a deck's gates and vents are read.

#include "physics/infusion/case.hpp"

namespace sprue::infusion {

/// A value, or a table of it against time.
Schedule read_schedule(const Entry& entry);
std::vector<Sensor> read_sensors(const Entry& sensors);

/// The case must have its sensors, gravity and cavity pressure.
std::vector<Vent> read_vents(const Entry& vents, const Case& setup);
/// It must have its vents too.
std::vector<Gate> read_gates(const Entry& gates, const Case& setup);

}  // namespace sprue::infusion
