#include "physics/flow/warmth.hpp"

#include "core/device/arrays.hpp"
#include "core/device/keeping.hpp"
#include "physics/common/labelled_mesh.hpp"
#include "physics/common/sampling.hpp"
#include "physics/flow/fluxes.hpp"

namespace sprue::flow {
namespace {

constexpr double enough_reduction = 0.1;

EnergyFields fields_of(const Case& setup, const ThermalMaterial& material, const fv::Mesh& mesh) {
  std::vector<ThermalCondition> conditions;
  conditions.reserve(setup.boundaries.size());
  for (const Boundary& boundary : setup.boundaries) conditions.push_back(boundary.thermal);
  return {mesh, {material}, ThermalRim(mesh, conditions, {})};
}

// Layers that are sheared in series give way by the mean of their fluidities. A cold wall stiffens only the skin next
// to it, so the viscosity is extrapolated to it along a line. Both keep a frozen skin that the mesh does not resolve
// from holding back the melt beside it.
void find_shifts(const EnergyFields& e, const TemperatureShift& shift, const Out<double>& shifts) {
  Kokkos::parallel_for(
      "sprue::flow::shifts", e.grid.all_faces(), KOKKOS_LAMBDA(Index f) {
        const fv::Face& face = e.grid.faces(f);
        const bool is_inner = f < e.grid.inner_faces;
        const double beyond = is_inner ? e.temperature(face.second) : e.on_rim(e.grid.rim_side({f, true}));
        const double first = shift(math::max(e.temperature(face.first), e.possible.low));
        const double second = shift(math::max(beyond, e.possible.low));
        if (is_inner)
          shifts(f) = 1 / face.between(1 / first, 1 / second);
        else
          shifts(f) = second < first ? second : first * (1 + std::log(second / first));
      });
}

}  // namespace

Warmth::Warmth(const Case& setup, const ThermalMaterial& material, const Equations& equations,
               const CellPattern& pattern, const linalg::Preconditioners& preconditioners)
    : equations_(equations),
      energy_(equations.mesh(), pattern, fields_of(setup, material, equations.mesh()), setup.solver.temperature.linear,
              preconditioners),
      heating_("sprue::flow::heating", setup.fluid.viscous_heating ? pattern.grid.cells : 0),
      shifts_("sprue::flow::shifts", pattern.grid.faces.size()) {
  energy_.set_mass_flows(equations.scheme().coefficients.mass_flow);
  energy_.set_sources(heating_, setup.fluid.viscous_heating, false);
  if (setup.time)
    energy_.start_from(
        in_cells(equations.mesh(), {setup.initial_temperature}, {top_level(setup.place, "initial_temperature")}));
}

void Warmth::begin(const std::optional<TimeStep>& step) {
  if (heating_.size() > 0) find_viscous_heating(equations_.scheme(), heating_);
  energy_.begin(step);
}

void Warmth::keep(Archive& archive) {
  hint(archive, "heating", heating_);
  energy_.keep(archive);
  if (!archive.has_hints()) follow_flow();
}

void Warmth::follow_flow() { begin({}); }

bool Warmth::propose(int most_iterations, const Out<double>& step) {
  const Out<double> temperature = head(energy_.fields().temperature, step.size());
  copy(temperature, step);
  follow_flow();
  const double first = energy_.improve().change;
  double change = first;
  for (int done = 1; done < most_iterations && change > enough_reduction * first; ++done)
    change = energy_.improve().change;
  combine(1, temperature, -1, step);
  combine(-1, step, 1, temperature);
  return std::isfinite(change);
}

void Warmth::move(double share, const In<double>& step) {
  combine(share, step, 1, energy_.fields().temperature);
  energy_.resume();
}

In<double> Warmth::shifts() const {
  find_shifts(energy_.fields(), equations_.law().rheology.shift, shifts_);
  return shifts_;
}

}  // namespace sprue::flow
