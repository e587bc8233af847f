#pragma once

// A ply as plain numbers, for the host and for kernels.

#include "core/base/mat3.hpp"
#include "physics/laminate/structure.hpp"

namespace sprue::laminate {

/// A symmetric tensor in a shell's plane. `along` is the preform's direction, and `across` the up normal crossed with
/// it.
struct PlaneTensor {
  double along = 0;
  double across = 0;
  double shear = 0;

  SPRUE_PORTABLE void add(double weight, const PlaneTensor& other) {
    along += weight * other.along;
    across += weight * other.across;
    shear += weight * other.shear;
  }

  /// The term along the normal acts only in warped quadrilaterals, and keeps an isotropic fabric isotropic there.
  SPRUE_PORTABLE Mat3 in_space(const Vec3& direction, const Vec3& normal) const {
    const Vec3 side = cross(normal, direction);
    return identity_times(across) + (along - across) * outer(direction, direction) +
           shear * (outer(direction, side) + outer(side, direction));
  }
};

/// A ply at one place, before the resin comes.
struct DryPly {
  double thickness = 0;  ///< m
  double porosity = 0;
  PlaneTensor permeability;  ///< m^2
  double k3 = 0;             ///< m^2
};

struct Sheet {
  double k1 = 0;  ///< as given, m^2
  double k2 = 0;
  double k3 = 0;
  double cosine = 1;  ///< of the ply's angle
  double sine = 0;
  double dry_fraction = 0;  ///< 0 if it is rigid
  double dry_k1 = 0;        ///< from a table; 0 if it follows Kozeny and Carman

  /// From the thickness and porosity as given, which fix the fibres' volume.
  SPRUE_PORTABLE DryPly dry(double thickness, double porosity) const {
    double scale = 1;
    if (dry_fraction > 0) {
      scale = dry_k1 > 0 ? dry_k1 / k1 : kozeny_carman(dry_fraction) / kozeny_carman(1 - porosity);
      thickness *= (1 - porosity) / dry_fraction;
      porosity = 1 - dry_fraction;
    }
    const double excess = scale * (k1 - k2);
    return {thickness,
            porosity,
            {scale * k2 + excess * cosine * cosine, scale * k2 + excess * sine * sine, excess * sine * cosine},
            scale * k3};
  }
};

inline Sheet sheet_of(const Ply& ply) {
  const auto [k1, k2, k3] = ply.material.principal();
  Sheet sheet{k1, k2, k3, std::cos(ply.angle), std::sin(ply.angle)};
  if (const std::optional<CompactionTables>& tables = ply.material.compaction) {
    sheet.dry_fraction = tables->dry_fraction;
    const std::vector<TableRow>& rows = tables->log_permeability;
    if (!rows.empty()) sheet.dry_k1 = std::exp(interpolate(rows.data(), count_of(rows), sheet.dry_fraction).value);
  }
  return sheet;
}

}  // namespace sprue::laminate
