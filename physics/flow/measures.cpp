#include "physics/flow/measures.hpp"

#include "core/device/arrays.hpp"
#include "physics/common/energy_measures.hpp"
#include "physics/common/tallies.hpp"

namespace sprue::flow {
namespace {

// Of each face of the boundary.
struct Tractions {
  explicit Tractions(Index faces)
      : x("sprue::flow::force_x", faces),
        y("sprue::flow::force_y", faces),
        z("sprue::flow::force_z", faces),
        shear_stress("sprue::flow::shear_stress", faces) {}

  Out<double> x;  // of the fluid on it, N
  Out<double> y;
  Out<double> z;
  Out<double> shear_stress;
};

Tractions tractions_of(const Scheme& s) {
  Tractions all(s.grid.boundary_faces());
  Kokkos::parallel_for(
      "sprue::flow::tractions", s.grid.boundary(), KOKKOS_LAMBDA(Index f) {
        const BoundaryFace at(s, f);
        const Vec3 viscous = s.coefficients.viscosity(f) * at.strain(s.grip(f));
        const Vec3 force = at.pressure * at.face.area - viscous;
        const Index k = f - s.grid.inner_faces;
        all.x(k) = force.x;
        all.y(k) = force.y;
        all.z(k) = force.z;
        all.shear_stress(k) = norm(perpendicular_part(viscous, at.normal)) / norm(at.face.area);
      });
  return all;
}

ZoneFlow measure_zone(const Zone& zone, const fv::Mesh& mesh, fv::FaceSpan span, const Coefficients& coefficients) {
  std::vector<double> on_host(span.end - span.begin);
  for (Index k = 0; k < count_of(on_host); ++k) on_host[k] = share_in(zone, mesh.corners_of(span.begin + k));
  const In<double> shares = to_device("sprue::flow::zone_shares", on_host);
  return {mesh.comm().sum(local_dot(shares, mesh.areas(span))),
          mesh.comm().sum(local_dot(shares, span.of(coefficients.mass_flow))) / coefficients.density};
}

BoundaryFlow measure_boundary(const Boundary& boundary, Index label, const Equations& equations,
                              const Tractions& tractions) {
  const fv::Mesh& mesh = equations.mesh();
  const Communicator& comm = mesh.comm();
  const Coefficients coefficients = equations.scheme().coefficients;
  const fv::FaceSpan span = mesh.boundary(label);
  const In<double> areas = mesh.areas(span);
  const auto own = [&](const In<double>& values) { return span.of(values, mesh.grid().inner_faces); };
  BoundaryFlow flow{sum_of(comm, areas),
                    sum_of(comm, span.of(coefficients.mass_flow)) / coefficients.density,
                    spread_of(comm, own(equations.boundary_pressures()), areas).mean,
                    {sum_of(comm, own(tractions.x)), sum_of(comm, own(tractions.y)), sum_of(comm, own(tractions.z))},
                    spread_of(comm, own(tractions.shear_stress), areas),
                    {}};
  for (const Zone& zone : boundary.zones) flow.zones.push_back(measure_zone(zone, mesh, span, coefficients));
  return flow;
}

struct CellValues {
  explicit CellValues(Index cells)
      : velocity("sprue::flow::cell_velocity", cells),
        pressure("sprue::flow::cell_pressure", cells),
        viscosity("sprue::flow::cell_viscosity", cells),
        rate("sprue::flow::cell_rate", cells),
        wall_stress("sprue::flow::cell_wall_stress", cells) {}

  Out<Vec3> velocity;
  Out<double> pressure;
  Out<double> viscosity;
  Out<double> rate;
  Out<double> wall_stress;
};

CellValues cell_values_of(const Scheme& s, const ViscosityLaw& law, const In<double>& temperatures,
                          const In<double>& shear_stress) {
  CellValues all(s.grid.cells);
  Kokkos::parallel_for(
      "sprue::flow::cell_values", s.grid.owned_cells(), KOKKOS_LAMBDA(Index cell) {
        all.velocity(cell) = s.cells(cell).velocity;
        all.pressure(cell) = s.cells(cell).pressure;
        all.rate(cell) = shear_rate(s.slopes(cell).velocity);
        const double temperature = size_of(temperatures) > 0 ? temperatures(cell) : law.temperature;
        all.viscosity(cell) = law(all.rate(cell), law.rheology.shift(temperature));
        double area = 0;
        double force = 0;
        for (Offset k = s.grid.link_starts(cell); k < s.grid.link_starts(cell + 1); ++k) {
          const Index f = s.grid.link(k).face;
          if (f < s.grid.inner_faces) continue;
          if (s.closure(f).kind != Closure::Kind::wall && s.closure(f).kind != Closure::Kind::slip) continue;
          area += norm(s.grid.faces(f).area);
          force += norm(s.grid.faces(f).area) * shear_stress(f - s.grid.inner_faces);
        }
        all.wall_stress(cell) = area > 0 ? force / area : 0;
      });
  return all;
}

Heating measure_heating(const Case& setup, const fv::Mesh& mesh, const EnergyFields& energy) {
  Heating heating{{}, spread_of(mesh.comm(), energy.temperature, mesh.volumes()), measure_energy_balance(mesh, energy)};
  for (Index label = 0; label < count_of(setup.boundaries); ++label)
    heating.boundaries.push_back(measure_boundary_heat(mesh, energy, label));
  return heating;
}

}  // namespace

std::vector<ProbeReading> read_probes(const CellProbes& probes, const Equations& equations,
                                      const EnergyFields* energy) {
  const Scheme s = equations.scheme();
  const std::vector<PointValue> motion = probes.read(flat(s.cells), as<Vec3>(flat(s.slopes)), width_of<Motion>);
  const std::vector<PointValue> warmth =
      energy != nullptr ? probes.read(energy->temperature, energy->gradient, 1) : std::vector<PointValue>();
  std::vector<ProbeReading> readings(motion.size() / width_of<Motion>);
  for (std::size_t p = 0; p < readings.size(); ++p) {
    const PointValue* at = &motion[p * width_of<Motion>];
    const double rate = shear_rate({at[0].gradient, at[1].gradient, at[2].gradient});
    const double temperature = energy != nullptr ? warmth[p].value : equations.law().temperature;
    const double viscosity = equations.law()(rate, equations.law().rheology.shift(temperature));
    readings[p] = {{at[0].value, at[1].value, at[2].value}, at[3].value, temperature, viscosity, rate};
  }
  return readings;
}

Outcome measure(const Case& setup, const Equations& equations, const EnergyFields* energy) {
  const fv::Mesh& mesh = equations.mesh();
  const Tractions tractions = tractions_of(equations.scheme());
  const In<double> temperatures = energy != nullptr ? head(energy->temperature, mesh.grid().cells) : Out<double>();
  const CellValues cells = cell_values_of(equations.scheme(), equations.law(), temperatures, tractions.shear_stress);
  Outcome outcome;
  for (Index label = 0; label < count_of(setup.boundaries); ++label)
    outcome.boundaries.push_back(measure_boundary(setup.boundaries[label], label, equations, tractions));
  outcome.shear_rate = spread_of(mesh.comm(), cells.rate, mesh.volumes());
  if (energy != nullptr) outcome.heating = measure_heating(setup, mesh, *energy);
  outcome.fields = {to_host(flat(cells.velocity)), to_host(cells.pressure), to_host(temperatures),
                    to_host(cells.viscosity),      to_host(cells.rate),     to_host(cells.wall_stress)};
  return outcome;
}

}  // namespace sprue::flow
