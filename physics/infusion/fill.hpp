#pragma once

#include "core/results/recorder.hpp"
#include "physics/infusion/outcome.hpp"
#include "physics/infusion/sensors.hpp"

namespace sprue::infusion {

/// Collective. Fills the mould from dry, until it is full, the fronts stop, the deck's time ends or the solver fails.
/// It may change the conductances at a few nodes, as `stop_drains` says.
Outcome fill(const Case& setup, Mould& mould, const Sensors& sensors, Recorder& recorder, Log& log);

}  // namespace sprue::infusion
