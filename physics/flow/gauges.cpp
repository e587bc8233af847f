#include "physics/flow/gauges.hpp"

#include "physics/common/tallies.hpp"

namespace sprue::flow {
namespace {

// A melt at rest has its velocities held against this share of what its pressures could drive.
constexpr double least_share_of_speed = 1e-6;
// An opening that takes less than this share of the largest flow has its change held against that share.
constexpr double least_share_of_flow = 0.01;
constexpr double tiny = 1e-100;

struct Sums {
  double volume = 0;
  double pressure = 0;  // times the volume
  double squared_speed = 0;
  double squared_pressure = 0;
  double fluidity = 0;  // 1 over the viscosity of the cell's first face
};

Sums sum_over_cells(const Scheme& s, double level) {
  Sums all;
  Kokkos::parallel_reduce(
      "sprue::flow::scales", s.grid.owned_cells(),
      KOKKOS_LAMBDA(Index cell, double& volume, double& moment, double& speed, double& pressure, double& fluidity) {
        const Motion& own = s.cells(cell);
        volume += s.grid.volumes(cell);
        moment += s.grid.volumes(cell) * own.pressure;
        speed += dot(own.velocity, own.velocity);
        pressure += (own.pressure - level) * (own.pressure - level);
        fluidity += 1 / s.coefficients.viscosity(s.grid.link(s.grid.link_starts(cell)).face);
      },
      all.volume, all.pressure, all.squared_speed, all.squared_pressure, all.fluidity);
  return all;
}

}  // namespace

// Where the pressure is all but uniform, the viscous stress stands in for it.
Scales scales_of(const Equations& equations) {
  const Scheme s = equations.scheme();
  Sums sums = sum_over_cells(s, equations.closures().pressure_level);
  equations.mesh().comm().sum_each(&sums.volume, width_of<Sums>);
  const auto cells = static_cast<double>(equations.mesh().cells().global_size());
  const double speed = std::sqrt(sums.squared_speed / cells);
  const double pressure = std::sqrt(sums.squared_pressure / cells);
  const double speed_per_stress = equations.depth() * sums.fluidity / cells;
  return {std::max({speed, least_share_of_speed * pressure * speed_per_stress, tiny}),
          std::max({pressure, speed / speed_per_stress, tiny}), sums.pressure / sums.volume,
          s.coefficients.density * speed * speed_per_stress};
}

std::vector<Opening> openings_of(const Case& setup, const Equations& equations) {
  const fv::Mesh& mesh = equations.mesh();
  std::vector<Opening> openings;
  for (Index label = 0; label < count_of(setup.boundaries); ++label) {
    const Boundary::Type type = setup.boundaries[label].type;
    if (type != Boundary::Type::inlet && type != Boundary::Type::outlet) continue;
    const fv::FaceSpan span = mesh.boundary(label);
    const In<double> pressures = span.of(equations.boundary_pressures(), mesh.grid().inner_faces);
    openings.push_back({label,
                        sum_of(mesh.comm(), span.of(equations.scheme().coefficients.mass_flow)) / setup.fluid.density,
                        spread_of(mesh.comm(), pressures, mesh.areas(span)).mean});
  }
  return openings;
}

double change_between(const std::vector<Opening>& before, const std::vector<Opening>& after, double pressure_scale,
                      double least_flow) {
  for (const Opening& opening : after)
    least_flow = std::max(least_flow, least_share_of_flow * std::abs(opening.flow_rate));
  double change = 0;
  for (std::size_t k = 0; k < before.size(); ++k) {
    const double flow = std::max(std::abs(after[k].flow_rate), least_flow);
    const double pressure = std::max(std::abs(after[k].mean_pressure), pressure_scale);
    change = std::max({change, std::abs(after[k].flow_rate - before[k].flow_rate) / flow,
                       std::abs(after[k].mean_pressure - before[k].mean_pressure) / pressure});
  }
  return change;
}

double mass_error_of(const Equations& equations, double least_flow) {
  const Scheme s = equations.scheme();
  const In<double> flows = slice(s.coefficients.mass_flow, s.grid.inner_faces, s.grid.faces.size());
  const Communicator& comm = equations.mesh().comm();
  return std::abs(sum_of(comm, flows)) /
         std::max(sum_of_magnitudes(comm, flows) / 2, s.coefficients.density * least_flow);
}

std::vector<double> residual_norms(const Equations& equations) {
  const In<Flux> residual = equations.residual();
  std::vector<double> norms(2);
  Kokkos::parallel_reduce(
      "sprue::flow::residual_norms", Range(0, size_of(residual)),
      KOKKOS_LAMBDA(Index cell, double& momentum, double& volume) {
        momentum += dot(residual(cell).momentum, residual(cell).momentum);
        volume += residual(cell).volume * residual(cell).volume;
      },
      norms[0], norms[1]);
  equations.mesh().comm().sum_each(norms.data(), 2);
  return {std::sqrt(norms[0]), std::sqrt(norms[1])};
}

}  // namespace sprue::flow
