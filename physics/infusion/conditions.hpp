#pragma once

#include <cstdint>
#include <vector>

#include "physics/infusion/mould.hpp"
#include "physics/infusion/snapshot.hpp"
#include "physics/infusion/supply.hpp"

namespace sprue::infusion {

/// Pieces that pumps fill with no way out. Once they are full, no pressure would make room for more.
struct SealedCircuit {
  PieceSet pieces;
  std::vector<Index> pumps;
  double full_at = forever;  ///< s
};

/// What decides a node's pressure, besides the number of an open port.
inline constexpr Index free_node = -1;  ///< Darcy's law if it is wet, and else the air
inline constexpr Index idle_node = -2;  ///< nothing: its piece has no open gate

/// The boundary conditions, from one gate event to the next.
struct Conditions {
  std::vector<Drive> drives;
  std::vector<Index> floating;  ///< the gates whose pressure is not given: pumps, and those with a hose
  std::vector<SealedCircuit> sealed;
  bool has_dead_end = false;  ///< some pump has no way out, whether or not its circuit counts as sealed
  In<Index> holder;           ///< of each owned node and ghost: a port, `free_node` or `idle_node`
};

inline bool is_full(const Mould& mould, const Snapshot& part) {
  return part.room_left <= negligible_room * mould.volume;
}

/// The room that resin could fill without compressing air, m^3.
double open_room(const Mould& mould, const Snapshot& part);

/// Collective. The conditions that hold from `now` on. A pump whose sealed circuit is full is closed.
Conditions make_conditions(const Case& setup, const Mould& mould, std::vector<Drive> drives, const Snapshot& now);

/// Collective.
void keep(Archive& archive, const Mould& mould, Conditions& conditions);

}  // namespace sprue::infusion
