#include "physics/infusion/bag.hpp"

namespace sprue::infusion {
namespace {

// A laminate that has swollen all it can still stores this share of its pores for each Pa, so that a pump which
// overfills it in a trial step meets a pressure.
constexpr double least_compliance = 1e-10;

}  // namespace

// What the last step's straight line missed is made up for in this one. A pocket's nodes have an impulse while they are
// dry, so they store nothing until they are wet.
void plan_swelling(const laminate::Darcy& darcy, const Air& air, const Snapshot& start, double fluid_time,
                   const Out<double>& fixed, const Out<double>& storage) {
  const NodeStates& at = start;
  const laminate::Compaction& bag = darcy.compaction.value();
  const In<double> pore_volume = darcy.pore_volume;
  const In<Index> pocket_of = air.pocket_of();
  Kokkos::parallel_for(
      "sprue::infusion::plan_swelling", Range(0, size_of(fixed)), KOKKOS_LAMBDA(Index node) {
        const double pressure = at.mean_pressure(node);
        laminate::Swelling now = bag(node, pressure);
        now.compliance = math::max(now.compliance, least_compliance * pore_volume(node));
        const bool is_wet = at.wet(node) != 0;
        fixed(node) = is_wet ? now.volume - at.swell(node) + now.compliance * (at.lift(node) - pressure) : 0;
        storage(node) = is_wet || pocket_of(node) == none ? now.compliance / fluid_time : 0;
      });
}

void book_swelling(const Snapshot& start, const Snapshot& end, double fluid_time, const In<double>& fixed,
                   const In<double>& storage, const Out<double>& swell, const Out<double>& mean_pressure) {
  const NodeStates& before = start;
  const NodeStates& at = end;
  Kokkos::parallel_for(
      "sprue::infusion::book_swelling", Range(0, size_of(fixed)), KOKKOS_LAMBDA(Index node) {
        swell(node) = before.swell(node) + fixed(node) + storage(node) * at.impulse(node);
        mean_pressure(node) = at.wet(node) != 0 ? at.impulse(node) / fluid_time + before.lift(node) : 0;
      });
}

// A node that the step has wetted has lost the lift of its air, unless it is a vent's, which has no impulse.
void pressure_of_step(const Snapshot& start, const Snapshot& end, double fluid_time, const Out<double>& pressure) {
  const NodeStates& before = start;
  const NodeStates& at = end;
  const double fluidity = end.fluidity;
  Kokkos::parallel_for(
      "sprue::infusion::pressure_of_step", Range(0, size_of(pressure)), KOKKOS_LAMBDA(Index node) {
        const double lost = before.wet(node) == 0 && at.impulse(node) != 0 ? before.lift(node) : 0;
        pressure(node) = at.wet(node) != 0 ? fluidity * (at.impulse(node) / fluid_time + lost) : 0;
      });
}

void swollen_conductances(const laminate::Compaction& bag, const Snapshot& part, const Out<double>& factors) {
  const In<double> pressure = part.mean_pressure;
  Kokkos::parallel_for(
      "sprue::infusion::swollen_conductances", Range(0, size_of(factors)),
      KOKKOS_LAMBDA(Index node) { factors(node) = bag(node, pressure(node)).conductance; });
}

Out<double> swollen_thicknesses(const laminate::Compaction& bag, const Snapshot& part) {
  const In<double> pressure = part.mean_pressure;
  auto thicknesses = uninitialized<double>("sprue::infusion::thickness", pressure.size());
  Kokkos::parallel_for(
      "sprue::infusion::swollen_thicknesses", Range(0, size_of(thicknesses)),
      KOKKOS_LAMBDA(Index node) { thicknesses(node) = bag(node, pressure(node)).thickness; });
  return thicknesses;
}

}  // namespace sprue::infusion
