#pragma once

#include <cstdint>
#include <vector>

#include "physics/infusion/mould.hpp"
#include "physics/infusion/snapshot.hpp"

namespace sprue::infusion {

enum class Drive : std::uint8_t { closed, pressure, pump, vent };

struct PortSetting {
  Drive drive = Drive::closed;
  double value = 0;  ///< Pa above the cavity pressure, or m^3/s for a pump

  bool operator==(const PortSetting& other) const { return drive == other.drive && value == other.value; }
};

/// Pieces that pumps fill with no way out. Once they are full, no pressure would make room for more.
struct SealedCircuit {
  PieceSet pieces;
  double full_at = 0;  ///< s
};

/// What decides a node's pressure, besides the number of an open port.
inline constexpr Index free_node = -1;  ///< Darcy's law if it is wet, and else the air
inline constexpr Index idle_node = -2;  ///< nothing: its piece has no open gate

/// The boundary conditions, from one gate event to the next.
struct Conditions {
  std::vector<PortSetting> ports;
  std::vector<Index> pumps;  ///< the ports that are driven as one
  std::vector<SealedCircuit> sealed;
  In<Index> holder;  ///< of each owned node and ghost: a port, `free_node` or `idle_node`
};

/// A volume is full once its room is below this share of it, which is far above what the solves leave unbalanced.
inline constexpr double negligible_room = 1e-6;

/// Collective. The conditions that hold from `now` on. A pump whose sealed circuit is full is closed.
Conditions make_conditions(const Mould& mould, std::vector<PortSetting> ports, const Snapshot& now);

}  // namespace sprue::infusion
