#pragma once

// When the resin reached the nodes, read from the two ends of a step.

#include <optional>

#include "physics/infusion/conditions.hpp"

namespace sprue::infusion {

/// Sets the arrival time of the nodes that have passed one half since `start`. Until then it is not a number.
void record_arrivals(const Mould& mould, const Snapshot& start, const Snapshot& end, const Out<double>& arrival_time);

/// What filled last in a step.
struct LastFilled {
  double time;                   ///< exact if nothing has filled since, and otherwise late
  std::optional<Vec3> position;  ///< of the last node outside the open ports
};

/// Collective. Nothing if no node has filled.
std::optional<LastFilled> find_last_filled(const Mould& mould, const Conditions& conditions, const Snapshot& start,
                                           const Snapshot& end);

}  // namespace sprue::infusion
