#pragma once

#include "core/domain/domain.hpp"
#include "physics/laminate/curve.hpp"
#include "physics/laminate/direction_file.hpp"
#include "physics/laminate/structure.hpp"

namespace sprue::laminate {

/// The fibre directions that change from cell to cell. It borrows the Structure and the Domain.
class Directions {
 public:
  /// Collective. Every rank gets all the curves and files whole.
  Directions(const Structure& structure, const Domain& domain);

  /// A unit vector for each cell of the block, or none at all if every preform's direction is fixed.
  /// The cells' preforms are given on the host and on the device.
  In<Vec3> of_cells(const CellBlock& block, const std::vector<Index>& preform_of, const In<Index>& on_device) const;

 private:
  const std::vector<Preform>& preforms_;
  const Domain& domain_;
  std::vector<Curve> curves_;  // by preform, as the files are; most are empty
  std::vector<CellDirections> files_;
};

}  // namespace sprue::laminate
