#pragma once

#include <vector>

#include "physics/infusion/pieces.hpp"
#include "physics/infusion/ports.hpp"
#include "physics/laminate/darcy.hpp"

namespace sprue::infusion {

/// The discrete part with its gates and vents: all that stays the same through a fill.
struct Mould {
  /// Collective. It borrows the Domain.
  Mould(const Case& setup, const Domain& mesh, Log& log);

  const Layout& layout() const { return domain.nodes(); }
  const Communicator& comm() const { return domain.comm(); }
  const linalg::Csr& conductance() const { return darcy.conductance.rows().local; }

  laminate::Darcy darcy;
  const Domain& domain;  ///< the one that was given, or its layers
  Index gates;           ///< the first ports
  Ports ports;
  Pieces pieces;
  /// Pore volumes, m^3: of the whole, of the pieces that have a gate, and of each port.
  double volume;
  double reachable_volume;
  std::vector<double> port_volumes;
};

}  // namespace sprue::infusion
