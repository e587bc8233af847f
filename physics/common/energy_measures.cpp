#include "physics/common/energy_measures.hpp"

#include "core/device/arrays.hpp"
#include "physics/common/tallies.hpp"

namespace sprue {
namespace {

// The flow through a boundary counts as none if all but this share of it comes back.
constexpr double least_net_flow = 1e-3;

// What a cell's faces on the rim carry out, less its own enthalpy for the mass that its flows fail to conserve.
// Faces within a region cancel, so they are left out, and an error in them shows in the balance.
void list_carried_and_stored(const EnergyFields& e, const Out<double>& carried, const Out<double>& stored) {
  Kokkos::parallel_for(
      "sprue::energy::list_carried_and_stored", e.grid.owned_cells(), KOKKOS_LAMBDA(Index cell) {
        stored(cell) = e.stored(cell);
        carried(cell) = 0;
        if (!e.has_flow) return;
        for (Offset k = e.grid.link_starts(cell); k < e.grid.link_starts(cell + 1); ++k) {
          const fv::Link link = e.grid.link(k);
          const double passing = link.face < e.grid.smooth_faces ? 0 : e.materials.enthalpy(cell, e.carried(link.face));
          carried(cell) +=
              link.sign() * e.mass_flow(link.face) * (passing - e.materials.enthalpy(cell, e.temperature(cell)));
        }
      });
}

// The heat that would pass if the boundary were a millikelvin off, W. Less than that counts as none.
double least_traffic(const Communicator& comm, const EnergyFields& e) {
  const In<double> outward = slice(e.conductance, e.grid.inner_faces, e.conductance.size());
  return 1e-3 * (sum_of(comm, outward) + sum_of(comm, e.inertia));
}

}  // namespace

double boundary_heat_flow(const fv::Mesh& mesh, const EnergyFields& fields, Index label) {
  return sum_of(mesh.comm(), mesh.boundary(label).of(fields.conducted));
}

BoundaryHeat measure_boundary_heat(const fv::Mesh& mesh, const EnergyFields& fields, Index label) {
  const Communicator& comm = mesh.comm();
  const fv::FaceSpan span = mesh.boundary(label);
  const In<double> areas = mesh.areas(span);
  BoundaryHeat heat{sum_of(comm, areas), boundary_heat_flow(mesh, fields, label),
                    spread_of(comm, span.of(fields.on_rim, fields.grid.smooth_faces), areas)};
  heat.bulk_temperature = heat.temperature.mean;
  if (!fields.has_flow) return heat;
  const double flow = sum_of(comm, span.of(fields.mass_flow));
  if (std::abs(flow) > least_net_flow * sum_of_magnitudes(comm, span.of(fields.mass_flow)))
    heat.bulk_temperature = comm.sum(local_dot(span.of(fields.mass_flow), span.of(fields.carried))) / flow;
  return heat;
}

EnergyBalance measure_energy_balance(const fv::Mesh& mesh, const EnergyFields& fields) {
  const Communicator& comm = mesh.comm();
  const auto carried = uninitialized<double>("sprue::energy::carried_out", fields.grid.cells);
  const auto stored = uninitialized<double>("sprue::energy::stored", fields.grid.cells);
  list_carried_and_stored(fields, carried, stored);
  const In<double> conducted = slice(fields.conducted, fields.grid.inner_faces, fields.conducted.size());
  EnergyBalance balance{sum_of(comm, carried), sum_of(comm, conducted), sum_of(comm, stored),
                        sum_of(comm, fields.source)};
  const double traffic = (std::abs(balance.carried) + sum_of_magnitudes(comm, conducted) +
                          sum_of_magnitudes(comm, stored) + sum_of_magnitudes(comm, fields.source)) /
                         2;
  const double missing = balance.carried + balance.conducted + balance.stored - balance.generated;
  balance.error = std::abs(missing) / std::max(traffic, least_traffic(comm, fields));
  return balance;
}

}  // namespace sprue
