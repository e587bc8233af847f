#pragma once

// The preforms on the device.

#include "core/device/formula.hpp"
#include "core/domain/domain.hpp"
#include "physics/laminate/sheet.hpp"

namespace sprue::laminate {

/// A preform: its plies are those from `first_ply` up to `end_ply`.
struct Stack {
  Index first_ply = 0;
  Index end_ply = 0;
  bool needs_direction = false;
  Vec3 direction;
  Vec3 normal;
};

/// One solid cell of a column.
struct Slab {
  Index ply = 0;
  double share = 1;  ///< of the ply's thickness
};

/// The preforms, and the one that each cell of a block has.
struct Fabrics {
  In<Stack> stacks;
  In<Sheet> sheets;  ///< by ply, as the next three are
  Formulas porosity;
  Formulas thickness;  ///< 1 in a solid
  In<Index> soft;      ///< the material's place in `soft_materials`, or none
  int layers;          ///< 0 for an averaged shell or a solid
  In<Slab> slabs;      ///< `layers` for each preform, from the mould up
  In<Index> of_cell = {};
  In<Vec3> directions = {};  ///< of each cell; empty if every preform's is fixed

  KOKKOS_INLINE_FUNCTION const Stack& stack(Index cell) const { return stacks(of_cell(cell)); }
  KOKKOS_INLINE_FUNCTION const Slab& slab(Index cell, int layer) const { return slabs(of_cell(cell) * layers + layer); }
  /// A unit vector, not yet projected.
  KOKKOS_INLINE_FUNCTION Vec3 direction(Index cell) const {
    return size_of(directions) > 0 ? directions(cell) : stack(cell).direction;
  }
  KOKKOS_INLINE_FUNCTION DryPly dry(Index ply, const Vec3& position) const {
    return sheets(ply).dry(thickness(ply, position), porosity(ply, position));
  }
};

/// The materials in use that have compaction, each once.
std::vector<const Material*> soft_materials(const Structure& structure);

/// Collective. For each of the Domain's blocks. Refuses a formula that leaves its range, and a fibre direction that is
/// normal to its cell.
std::vector<Fabrics> fabrics_on_device(const Structure& structure, const Domain& domain);

}  // namespace sprue::laminate
