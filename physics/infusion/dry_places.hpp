#pragma once

// What the resin has left dry.

#include "physics/infusion/air.hpp"
#include "physics/infusion/outcome.hpp"

namespace sprue::infusion {

/// Collective. The centroid of the room that is left; nothing if the part is full.
std::optional<Vec3> centre_of_room(const Mould& mould, const Snapshot& part);

/// Collective. The pockets that hold air, largest first.
std::vector<Outcome::DrySpot> dry_spots(const Mould& mould, const Air& air, const Snapshot& part);

/// The fill factor of every node, from 0 to 1.
Out<double> fill_factors(const Mould& mould, const Snapshot& part);

}  // namespace sprue::infusion
