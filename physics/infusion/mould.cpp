#include "physics/infusion/mould.hpp"

#include "core/base/words.hpp"

namespace sprue::infusion {

Mould::Mould(const Case& setup, const Domain& mesh, Log& log)
    : darcy(laminate::assemble_darcy(setup.structure, mesh, setup.resin.fresh_viscosity())),
      domain(darcy.layers ? *darcy.layers->domain : mesh),
      gates(count_of(setup.gates)),
      ports(setup, domain, log),
      pieces(darcy.conductance.rows(), ports, gates),
      volume(comm().sum(local_sum(head(darcy.pore_volume, layout().owned())))),
      reachable_volume(pieces.sum(pieces.set_of(std::vector<Flag>(pieces.size(), 1)), darcy.pore_volume)),
      port_volumes(ports.sums(darcy.pore_volume)) {
  if (const double apart = volume - reachable_volume; apart > 1e-10 * volume)
    log.warn(words::volume(apart) + " of the pores, " + words::percent(apart / volume) +
             ", are in pieces of the mesh that no gate touches. They will stay dry.");
}

}  // namespace sprue::infusion
