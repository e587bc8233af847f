#pragma once

#include "core/device/device.hpp"

namespace sprue::laminate {

/// A node under the bag, at one pressure of the resin.
struct Swelling {
  double volume = 0;       ///< that its pores hold beyond their dry volume, m^3
  double compliance = 0;   ///< the derivative of that by the pressure, m^3/Pa; never negative
  double conductance = 1;  ///< of its fabric, over that of the dry one
  double thickness = 0;    ///< m
};

class Compaction {
 public:
  /// For an owned node or a ghost. `pressure` is above that of the air in the dry fabric, and counts as 0 below it.
  KOKKOS_INLINE_FUNCTION Swelling operator()(Index /*node*/, double /*pressure*/) const { return {}; }
};

}  // namespace sprue::laminate
