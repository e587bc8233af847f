#pragma once

#include "core/device/device.hpp"
#include "physics/laminate/table.hpp"

namespace sprue::laminate {

struct Material;
struct Surface;

/// A node under the bag, at one pressure of the resin.
struct Swelling {
  double volume = 0;       ///< that its pores hold beyond their dry volume, m^3
  double compliance = 0;   ///< the derivative of that by the pressure, m^3/Pa; never negative
  double conductance = 1;  ///< of its fabric, over that of the dry one
  double thickness = 0;    ///< m
};

/// How much of one material with compaction a node has.
struct SoftShare {
  double fibres = 0;       ///< m^3
  double conductance = 0;  ///< its share of the trace of the node's dry thickness times permeability
};

/// One material's tables. Its rows of permeability follow those of the fraction.
struct CompactionLaw {
  Index first_row;
  Index fraction_rows;
  Index permeability_rows;
  double dry_fraction;
  double dry_conductance;
};

class Compaction {
 public:
  Compaction() = default;
  /// `materials` are those with compaction, in the order of the Surface's shares. `dry_compaction` is in Pa.
  Compaction(const std::vector<const Material*>& materials, double dry_compaction, const Surface& surface);

  /// For an owned node or a ghost. `pressure` is above that of the air in the dry fabric, and counts as 0 below it.
  KOKKOS_INLINE_FUNCTION Swelling operator()(Index node, double pressure) const {
    const double on_fibres = math::max(dry_compaction_ - math::max(pressure, 0.0), 0.0);
    Swelling swelling;
    for (Index m = 0; m < size_of(laws_); ++m) {
      const SoftShare& share = shares_(static_cast<Offset>(node) * size_of(laws_) + m);
      if (share.fibres == 0) continue;
      const CompactionLaw& law = laws_(m);
      const Interpolated fraction = interpolate(&rows_(law.first_row), law.fraction_rows, on_fibres);
      swelling.compliance += share.fibres * fraction.slope / (fraction.value * fraction.value);
      // The dry state comes out exactly, however the host and the device round.
      if (!(pressure > 0)) continue;
      swelling.volume += share.fibres * math::max(1 / fraction.value - 1 / law.dry_fraction, 0.0);
      swelling.conductance +=
          share.conductance * (conductance(law, rows_.data(), fraction.value) / law.dry_conductance - 1);
    }
    swelling.thickness = dry_thickness_(node) + swelling.volume / area_(node);
    return swelling;
  }

 private:
  /// Thickness times permeability, up to a constant factor.
  KOKKOS_INLINE_FUNCTION static double conductance(const CompactionLaw& law, const TableRow* rows, double fraction) {
    if (law.permeability_rows == 0) return kozeny_carman(fraction) / fraction;
    return std::exp(interpolate(rows + law.first_row + law.fraction_rows, law.permeability_rows, fraction).value) /
           fraction;
  }

  double dry_compaction_ = 0;
  In<CompactionLaw> laws_;
  In<TableRow> rows_;
  In<SoftShare> shares_;
  In<double> area_;
  In<double> dry_thickness_;
};

}  // namespace sprue::laminate
