#pragma once

// A laminate that swells under its bag as the resin's pressure rises. Within a step, each node stores resin in
// proportion to how far its mean pressure is from that of the step before.

#include "physics/infusion/air.hpp"

namespace sprue::infusion {

/// What each owned node will store in a step: `fixed`, and `storage` times its impulse.
void plan_swelling(const laminate::Darcy& darcy, const Air& air, const Snapshot& start, double fluid_time,
                   const Out<double>& fixed, const Out<double>& storage);

/// The swell and the mean pressure at the end of that step, on the owned nodes. `end` has its impulse and wet nodes.
void book_swelling(const Snapshot& start, const Snapshot& end, double fluid_time, const In<double>& fixed,
                   const In<double>& storage, const Out<double>& swell, const Out<double>& mean_pressure);

/// That mean, in the terms of a Snapshot's pressure.
void pressure_of_step(const Snapshot& start, const Snapshot& end, double fluid_time, const Out<double>& pressure);

/// The factor on each node's fabric, and its thickness.
void swollen_conductances(const laminate::Compaction& bag, const Snapshot& part, const Out<double>& factors);
Out<double> swollen_thicknesses(const laminate::Compaction& bag, const Snapshot& part);

}  // namespace sprue::infusion
