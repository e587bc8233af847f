#include "physics/infusion/ages.hpp"

#include "physics/infusion/wet_system.hpp"

namespace sprue::infusion {
namespace {

// Gelled resin keeps this much fluidity, so that what it encloses still has a pressure.
constexpr double gelled = 1e-7;
// A node with less than this share of resin has none to speak of.
constexpr double trace = 1e-9;

// Each row says that a node's time is the mean of what it held and what came in.
void assemble(const linalg::Csr& conductance, const Heads& heads, const In<double>& pore_volume, const In<double>& room,
              const In<double>& impulse, double fluid_time, double gate_birth, const In<double>& births,
              const Out<double>& values, const Out<double>& load) {
  Kokkos::parallel_for(
      "sprue::infusion::assemble_ages", Range(0, conductance.rows()), KOKKOS_LAMBDA(Index node) {
        const bool is_gate = heads.holder(node) >= 0 && heads.holder(node) < heads.gates;
        const double held = math::max(pore_volume(node) - room(node), trace * pore_volume(node));
        double total = held;
        for (Offset k = conductance.starts(node); k < conductance.starts(node + 1); ++k) {
          const Index other = conductance.columns(k);
          double drop = impulse(other) - impulse(node);
          if (heads.carries(node) || heads.carries(other)) drop += fluid_time * (heads(other) - heads(node));
          values(k) = is_gate ? 0 : math::min(conductance.values(k) * drop, 0.0);
          total -= values(k);
        }
        for (Offset k = conductance.starts(node); k < conductance.starts(node + 1); ++k)
          values(k) = conductance.columns(k) == node ? 1 : values(k) / total;
        load(node) = is_gate ? gate_birth : held / total * births(node);
      });
}

std::array<double, 2> sum_over_front(Index owned, const NodeStates& at, const In<double>& births) {
  std::array<double, 2> sums{};
  Kokkos::parallel_reduce(
      "sprue::infusion::front_birth", Range(0, owned),
      KOKKOS_LAMBDA(Index node, double& moment, double& flow) {
        if (at.wet(node) != 0 || !(at.inflow(node) > 0)) return;
        moment += at.inflow(node) * births(node);
        flow += at.inflow(node);
      },
      sums[0], sums[1]);
  return sums;
}

void set_where_dry(const In<double>& pore_volume, const In<double>& room, double birth, const Out<double>& births) {
  Kokkos::parallel_for(
      "sprue::infusion::dry_births", Range(0, size_of(births)), KOKKOS_LAMBDA(Index node) {
        if (room(node) > (1 - trace) * pore_volume(node)) births(node) = birth;
      });
}

void fluidities_of(const In<Schedule::Row>& rows, double fresh, double gel_time, double time, const In<double>& births,
                   const Out<double>& fluidities) {
  Kokkos::parallel_for(
      "sprue::infusion::fluidities", Range(0, size_of(fluidities)), KOKKOS_LAMBDA(Index node) {
        const double age = math::max(time - births(node), rows(0).time);
        Index k = 0;
        while (k + 1 < size_of(rows) && rows(k + 1).time <= age) ++k;
        double viscosity = rows(k).value;
        if (k + 1 < size_of(rows))
          viscosity += (rows(k + 1).value - viscosity) * (age - rows(k).time) / (rows(k + 1).time - rows(k).time);
        fluidities(node) = (time - births(node) < gel_time ? 1 : gelled) * fresh / viscosity;
      });
}

}  // namespace

Ages::Ages(const Resin& resin, const Mould& mould)
    : resin_(resin),
      mould_(mould),
      viscosities_(to_device("sprue::infusion::viscosities", resin.viscosity.rows)),
      births_("sprue::infusion::births", mould.layout().size()),
      values_("sprue::infusion::age_couplings", mould.conductance().values.size()),
      load_("sprue::infusion::age_load", mould.layout().owned()),
      solver_({linalg::Settings::Preconditioner::amg, 1e-6, 1000}) {}

void Ages::follow(const Heads& heads, const Snapshot& start, const Snapshot& end, double fluid_time) {
  const linalg::Csr& conductance = mould_.conductance();
  const In<double>& pore_volume = mould_.darcy.pore_volume;
  assemble(conductance, heads, pore_volume, start.room, end.impulse, fluid_time, end.time, births_, values_, load_);
  solver_.set_matrix({mould_.layout(), {conductance.starts, conductance.columns, values_}, 1, {}, false});
  if (!solver_.solve(load_, births_).converged) throw NotConverged("the solve for the resin's age did not converge");
  mould_.layout().update_ghosts(births_);
  std::array<double, 2> sums = sum_over_front(mould_.layout().owned(), end, births_);
  mould_.comm().sum_each(sums.data(), 2);
  front_birth_ = sums[1] > 0 ? sums[0] / sums[1] : end.time;
  set_where_dry(pore_volume, end.room, front_birth_, births_);
}

void Ages::find_fluidities(double time, const Out<double>& fluidities) const {
  fluidities_of(viscosities_, resin_.fresh_viscosity(), resin_.gel_time.value_or(forever), time, births_, fluidities);
}

}  // namespace sprue::infusion
