#include "physics/infusion/heads.hpp"

#include <array>

namespace sprue::infusion {
namespace {

struct PortLift {
  double value = 0;
  bool is_level = false;  // it is the whole head, gravity's included
  bool is_vent = false;
};

std::vector<PortLift> port_lifts(const Case& setup) {
  std::vector<PortLift> lifts;
  lifts.reserve(setup.gates.size() + setup.vents.size());
  for (const Gate& gate : setup.gates)
    lifts.push_back({norm(setup.weight()) * gate.height.value_or(0), gate.height.has_value()});
  for (const Vent& vent : setup.vents) lifts.push_back({vent.pressure - setup.base_pressure(), false, true});
  return lifts;
}

}  // namespace

void find_lifts(const Case& setup, const Mould& mould, const Conditions& conditions, const Air& air,
                const Snapshot& part, const Out<double>& lifts) {
  std::vector<PortLift> on_host = port_lifts(setup);
  const Index first_pocket = count_of(on_host);
  for (const Pocket& pocket : part.pockets) on_host.push_back({pocket.pressure - setup.base_pressure()});
  const In<PortLift> given = to_device("sprue::infusion::given_lifts", on_host);
  const In<Index> pocket_of = air.pocket_of();
  const In<double> open_pressure = air.open_pressure();
  const Heads heads(setup, mould, conditions, part);
  Kokkos::parallel_for(
      "sprue::infusion::lifts", Range(0, size_of(lifts)), KOKKOS_LAMBDA(Index node) {
        const PortLift port = heads.holder(node) >= 0 ? given(heads.holder(node)) : PortLift();
        if (port.is_vent || heads.wet(node) != 0)
          lifts(node) = port.is_level ? port.value - heads.of_gravity(node) : port.value;
        else
          lifts(node) = pocket_of(node) == none ? open_pressure(node) : given(first_pocket + pocket_of(node)).value;
      });
}

void find_drift(const linalg::Csr& conductance, const Heads& heads, const Out<double>& drift) {
  Kokkos::parallel_for(
      "sprue::infusion::drift", Range(0, conductance.rows()), KOKKOS_LAMBDA(Index node) {
        const bool carries = heads.carries(node);
        const double own = heads(node);
        double sum = 0;
        for (Offset k = conductance.starts(node); k < conductance.starts(node + 1); ++k) {
          const Index other = conductance.columns(k);
          if (carries || heads.carries(other)) sum += conductance.values(k) * (heads(other) - own);
        }
        drift(node) = sum;
      });
}

void find_arrears(const linalg::Csr& conductance, const Heads& before, const Heads& after, const Out<double>& arrears) {
  Kokkos::parallel_for(
      "sprue::infusion::arrears", Range(0, conductance.rows()), KOKKOS_LAMBDA(Index node) {
        arrears(node) = 0;
        if (before.carries(node)) return;
        for (Offset k = conductance.starts(node); k < conductance.starts(node + 1); ++k) {
          const Index other = conductance.columns(k);
          if (!before.carries(other) && (after.carries(node) || after.carries(other)))
            arrears(node) += conductance.values(k) * (after.of_gravity(other) - after.of_gravity(node)) / 2;
        }
      });
}

// With the arrears, gravity overshoots twice over, and the flow, which is implicit, makes up for as much as it is.
// A channel has no front that could go out of level.
double levelling_time(const Mould& mould, const Heads& heads, const Air& air, const Snapshot& part) {
  const linalg::Csr& conductance = mould.conductance();
  const In<double> of_channels = mould.darcy.of_channels;
  const In<double> pore_volume = mould.darcy.pore_volume;
  const In<Index> pocket_of = air.pocket_of();
  const In<double> inflow = part.inflow;
  const double fluidity = part.fluidity;
  std::array<double, 2> sums{};
  Kokkos::parallel_reduce(
      "sprue::infusion::levelling_time", Range(0, conductance.rows()),
      KOKKOS_LAMBDA(Index node, double& volume, double& excess) {
        if (heads.holder(node) != free_node || heads.wet(node) != 0 || pocket_of(node) != none) return;
        double drain = 0;
        for (Offset k = conductance.starts(node); k < conductance.starts(node + 1); ++k) {
          const Index other = conductance.columns(k);
          if (heads.carries(other) && (size_of(of_channels) == 0 || of_channels(k) == 0))
            drain += fluidity * conductance.values(k) * (heads.of_gravity(other) - heads.of_gravity(node));
        }
        if (!(drain > 0 && 2 * drain > inflow(node))) return;
        volume += pore_volume(node);
        excess += 2 * drain - math::max(inflow(node), 0.0);
      },
      sums[0], sums[1]);
  mould.comm().sum_each(sums.data(), count_of(sums));
  return sums[1] > 0 ? sums[0] / sums[1] : forever;
}

std::vector<double> gate_pressures(const Case& setup, const Mould& mould, const Snapshot& part) {
  std::vector<double> pressures = has_heads(setup) ? mould.ports.sums(part.lift) : std::vector<double>();
  pressures.resize(mould.gates);
  for (Index gate = 0; gate < mould.gates; ++gate)
    pressures[gate] = setup.base_pressure() + pressures[gate] / static_cast<double>(mould.ports.node_counts()[gate]) +
                      part.ports[gate].pressure / part.fluidity;
  return pressures;
}

void show_pressures(const Snapshot& part, const Out<double>& shown) {
  copy(part.lift, shown);
  combine(1 / part.fluidity, part.pressure, 1, shown);
}

}  // namespace sprue::infusion
