#pragma once

#include "physics/infusion/conditions.hpp"

namespace sprue::infusion {

/// Dry nodes that hang together, and either touch a vent or have a node that touches no resin.
struct Void {
  double volume = 0;
  double inflow = 0;
  double vent_pressure = forever;  ///< the lowest
  double pressure = 0;             ///< that its air has had, unless it is in a pocket
  Index pocket = none;             ///< that it has been in
};

/// What is known of the air on each owned node and ghost.
struct AirMarks {
  In<Index> holder;
  In<double> airway;
  In<Index> pocket_of;
  In<double> open_pressure;
};

struct Voids {
  std::vector<Void> list;  ///< the same on every rank
  In<Index> of_node;       ///< a place in it for each owned node, or `none`
};

/// Collective. It leaves out the pieces of the mesh that have no gate.
Voids find_voids(const Mould& mould, const AirMarks& marks, const Snapshot& part);

}  // namespace sprue::infusion
