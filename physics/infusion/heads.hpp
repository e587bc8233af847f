#pragma once

// Gravity, and air that is not at the base pressure. Both enter as a head on each node, which drives resin along the
// couplings that have a wet end. So the pressure that is solved for is 0 on all dry nodes, whatever their air's.

#include "physics/infusion/air.hpp"

namespace sprue::infusion {

/// The heads of a Snapshot, for kernels.
struct Heads {
  Heads(const Case& setup, const Mould& mould, const Conditions& conditions, const Snapshot& part)
      : weight(setup.weight()),
        points(mould.domain.points()),
        holder(conditions.holder),
        gates(mould.gates),
        wet(part.wet),
        lift(part.lift) {}

  KOKKOS_INLINE_FUNCTION double of_gravity(Index node) const { return -dot(weight, points(node)); }
  KOKKOS_INLINE_FUNCTION double operator()(Index node) const { return of_gravity(node) + lift(node); }
  /// Whether it has resin to give. A vent gives none.
  KOKKOS_INLINE_FUNCTION bool carries(Index node) const {
    return wet(node) != 0 && holder(node) != idle_node && holder(node) < gates;
  }

  Vec3 weight;
  In<Vec3> points;
  In<Index> holder;
  Index gates;
  In<Flag> wet;
  In<double> lift;
};

/// Whether any head can differ from 0.
inline bool has_heads(const Case& setup) { return norm(setup.gravity) > 0 || setup.can_trap_air(); }

/// The part's lifts, from its wet nodes and its pockets.
void find_lifts(const Case& setup, const Mould& mould, const Conditions& conditions, const Air& air,
                const Snapshot& part, const Out<double>& lifts);

/// What the heads drive out of each owned node, m^3/s of fresh resin.
void find_drift(const linalg::Csr& conductance, const Heads& heads, const Out<double>& drift);

/// A step leaves gravity out of the couplings that get their first wet end in it. This is half of its drift there,
/// which the next step makes up for. That makes the steps of second order.
void find_arrears(const linalg::Csr& conductance, const Heads& before, const Heads& after, const Out<double>& arrears);

/// Collective. Gravity levels a climbing front, and a step takes that from its start. This is the time in which it
/// would move the front by a cell, where the flow is too weak to damp that; otherwise `forever`.
double levelling_time(const Mould& mould, const Heads& heads, const Air& air, const Snapshot& part);

/// Collective. The mean of each gate's nodes, absolute and as a gauge would show it.
std::vector<double> gate_pressures(const Case& setup, const Mould& mould, const Snapshot& part);

/// The pressure on every node and ghost as a gauge would show it, above the base pressure.
void show_pressures(const Snapshot& part, const Out<double>& shown);

}  // namespace sprue::infusion
