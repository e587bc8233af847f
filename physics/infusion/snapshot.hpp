#pragma once

#include <algorithm>
#include <cmath>
#include <tuple>
#include <vector>

#include "core/device/device.hpp"
#include "physics/infusion/schedule.hpp"

namespace sprue::infusion {

/// A gate or a vent at one instant. Pressures here and below are measured from the case's base
/// pressure, and multiplied by the fluidity, unless they say otherwise.
struct PortState {
  double pressure = 0;   ///< Pa; of a closed gate, the mean over its nodes
  double impulse = 0;    ///< Pa s
  double flow_rate = 0;  ///< from it into the part, m^3/s
  double injected = 0;   ///< so far, m^3; what a vent has let out counts below 0
  double room = 0;       ///< m^3
  bool is_full = false;

  auto members() { return std::tie(pressure, impulse, flow_rate, injected, room, is_full); }
};

/// Air that is cut off from the vents.
struct Pocket {
  double pressure = 0;    ///< Pa: absolute, and as a gauge would show it
  double trapped_at = 0;  ///< s
  double air = 0;         ///< the pressure times the volume, J
  double volume = 0;
  double impulse = 0;  ///< of its rise since the start of the step
  double inflow = 0;   ///< m^3/s, net
  double unrest = 0;   ///< about the share of its volume that it has yet to lose or to gain

  auto members() { return std::tie(pressure, trapped_at, air, volume, impulse, inflow, unrest); }
};

/// The owned nodes and the ghosts at one instant, as kernels take them. The arrays never change.
struct NodeStates {
  In<Flag> wet;         ///< whether the node is full, and so carries pressure
  In<double> room;      ///< the pore volume that is not yet filled, m^3
  In<double> inflow;    ///< the rate at which the room is being filled, m^3/s
  In<double> pressure;  ///< Pa
  In<double> impulse;   ///< the integral of the pressure since the start of the step, Pa s
  /// What a gauge would show beyond `pressure`, Pa: the air's on a dry node, a vent's own, or the weight of the resin
  /// between a gate and its bucket.
  In<double> lift;
  In<double> drift = {};  ///< of the owned nodes, as `find_drift` says; it is empty where there are no heads

  // These are empty without a bag.
  In<double> swell = {};          ///< of the owned nodes: the resin beyond the dry pore volume, m^3
  In<double> mean_pressure = {};  ///< over the last step, as a gauge would show it
};

/// The part at one instant.
struct Snapshot : NodeStates {
  double time = 0;
  std::vector<PortState> ports;

  double room_left = 0;    ///< in the whole part, m^3
  double front_flow = 0;   ///< into the nodes that are not full, nor in a pocket, m^3/s
  double front_drain = 0;  ///< out of them, m^3/s
  double front_drift = 0;  ///< the size of the part of those flows that the heads drive, m^3/s
  /// Cells that couple their nodes with the wrong sign draw resin from dry nodes. That debt is carried, since
  /// forgiving it would create resin. m^3
  double debt = 0;
  double fluidity = 1;
  std::vector<Pocket> pockets = {};
  double levelling_time = forever;  ///< s, as the function of that name says
};

/// The flow through all the gates and vents, whichever way. m^3/s
inline double throughput(const Snapshot& part) {
  double sum = 0;
  for (const PortState& port : part.ports) sum += std::abs(port.flow_rate);
  return sum;
}

/// A flow below this share of the throughput is lost in what the solves leave unbalanced.
inline constexpr double least_flow = 1e-10;

/// A front that climbs would creep towards its highest level for ever. It stands once its flow is this share of its
/// drift.
inline constexpr double least_share_of_drift = 1e-6;

inline bool is_moving(const Snapshot& part) {
  return part.front_flow > least_flow * throughput(part) + least_share_of_drift * part.front_drift;
}

/// Whether a pocket is further than 0.05 % from rest.
inline bool is_breathing(const Pocket& pocket) { return pocket.unrest > 5e-4; }
inline bool is_breathing(const Snapshot& part) {
  return std::any_of(part.pockets.begin(), part.pockets.end(),
                     [](const Pocket& pocket) { return is_breathing(pocket); });
}

/// A volume is full once its room is below this share of it, which is far above what the solves leave unbalanced.
inline constexpr double negligible_room = 1e-6;

/// Whether `time` has come by `now`. Times that were meant to be the same differ by their rounding.
inline bool has_come(double time, double now) { return time <= now * (1 + 1e-10); }

/// The fill factor of a node, as it is shown.
KOKKOS_INLINE_FUNCTION double fill_factor(double room, double pore_volume) {
  return math::clamp(1 - room / pore_volume, 0.0, 1.0);
}

/// The resin has arrived at a point once the fill factor there is this.
inline constexpr double arrival_fill = 0.5;

/// How long ago the front passed a point that is full. Behind the front the pressure rises about linearly in time.
KOKKOS_INLINE_FUNCTION double time_behind_front(double impulse, double pressure) {
  return pressure > 0 ? 2 * impulse / pressure : 0;
}

}  // namespace sprue::infusion
