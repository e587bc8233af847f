#include "physics/flow/fluxes.hpp"

#include "physics/flow/ahead.hpp"

namespace sprue::flow {

void find_boundary_values(const Scheme& s, const Out<Motion>& values) {
  wide_for(
      "sprue::flow::boundary_values", s.grid.boundary(), 30, KOKKOS_LAMBDA(Index f) {
        const BoundaryFace at(s, f);
        values(f - s.grid.inner_faces) = {at.velocity(s.grip(f)), at.pressure};
      });
}

void find_yields(const Scheme& s) {
  s.grid.count_pass(2, 3);
  const fv::Grid& grid = s.grid;
  const Coefficients& c = s.coefficients;
  wide_for(
      "sprue::flow::yields", grid.owned_cells(), 10, KOKKOS_LAMBDA(Index cell) {
        double diagonal = 0;
        for (Offset k = grid.link_starts(cell); k < grid.link_starts(cell + 1); ++k) {
          const fv::Link link = grid.link(k);
          diagonal += c.viscosity(link.face) * grid.faces(link.face).reach + std::fabs(c.mass_flow(link.face)) / 2;
        }
        c.yield(cell) = grid.volumes(cell) / diagonal;
      });
}

// The flow has Rhie and Chow's term, which damps a pressure that alternates from cell to cell. The velocity that it
// carries lies midway between the interpolated one and the one extrapolated from upstream.
void find_fluxes(const Scheme& s, bool renews_mass_flows, const Out<Flux>& fluxes) {
  s.grid.count_pass(6, 15);
  wide_for(
      "sprue::flow::inner_fluxes", Range(0, s.grid.inner_faces), 40, KOKKOS_LAMBDA(Index f) {
        const Coefficients& c = s.coefficients;
        ask_ahead(s, f);
        const InnerFace at(s, f);
        const fv::Face& face = at.face;
        const double flow =
            dot(at.velocity, face.area) - face.between(c.yield(face.first), c.yield(face.second)) * at.pressure_jump;
        if (renews_mass_flows) c.mass_flow(f) = c.density * flow;
        const double mass = c.mass_flow(f);
        const Index upstream = mass > 0 ? face.first : face.second;
        const Vec3 extrapolated =
            s.cells(upstream).velocity + s.slopes(upstream).velocity * (mass > 0 ? face.from_first : face.from_second);
        fluxes(f) = {mass / 2 * (at.velocity + extrapolated) + at.pressure * face.area - c.viscosity(f) * at.strain(),
                     flow};
      });
  wide_for(
      "sprue::flow::boundary_fluxes", s.grid.boundary(), 40, KOKKOS_LAMBDA(Index f) {
        const Coefficients& c = s.coefficients;
        const BoundaryFace at(s, f);
        const bool is_closed = !at.is_open() && at.closure.kind != Closure::Kind::fed;
        const double flow = is_closed ? 0 : dot(at.given, at.face.area) - c.yield(at.face.first) * at.pressure_jump;
        if (renews_mass_flows) c.mass_flow(f) = c.density * flow;
        fluxes(f) = {c.mass_flow(f) * at.given + at.pressure * at.face.area - c.viscosity(f) * at.strain(s.grip(f)),
                     flow};
      });
}

// Mass flows count with their velocity above the cell's own, so those that do not yet balance make no momentum.
void sum_fluxes(const Scheme& s, const In<Flux>& fluxes, const Out<Flux>& sums) {
  meter().bytes += 40.0 * size_of(fluxes) + 4.0 * size_of(s.grid.links) + 80.0 * s.grid.cells;
  wide_for(
      "sprue::flow::sum_fluxes", s.grid.owned_cells(), 15, KOKKOS_LAMBDA(Index cell) {
        Flux sum;
        double mass = s.coefficients.rate * s.coefficients.density * s.grid.volumes(cell);
        for (Offset k = s.grid.link_starts(cell); k < s.grid.link_starts(cell + 1); ++k) {
          const fv::Link link = s.grid.link(k);
          ask_ahead_of_link(s.grid, k, fluxes.data());
          sum.momentum += link.sign() * fluxes(link.face).momentum;
          sum.volume += link.sign() * fluxes(link.face).volume;
          mass -= link.sign() * s.coefficients.mass_flow(link.face);
        }
        sums(cell) = {sum.momentum + mass * s.cells(cell).velocity, sum.volume};
      });
}

void sum_pressure_forces(const Scheme& s, const In<double>& pressure, const In<Vec3>& slopes, const Out<Vec3>& on_faces,
                         const Out<Vec3>& forces) {
  s.grid.count_pass(3, 4);
  wide_for(
      "sprue::flow::pressure_on_faces", s.grid.all_faces(), 15, KOKKOS_LAMBDA(Index f) {
        ask_ahead(s.grid, f, pressure.data(), slopes.data());
        const fv::Face& face = s.grid.faces(f);
        double on_face = 0;
        if (face.second != none)
          on_face = face.between(pressure(face.first), pressure(face.second)) +
                    dot(face.between(slopes(face.first), slopes(face.second)), face.skew());
        else if (s.closure(f).kind != Closure::Kind::open)
          on_face = pressure(face.first) + dot(slopes(face.first), face.from_first);
        on_faces(f) = on_face * face.area;
      });
  meter().bytes += 24.0 * size_of(on_faces) + 4.0 * size_of(s.grid.links) + 32.0 * s.grid.cells;
  wide_for(
      "sprue::flow::pressure_forces", s.grid.owned_cells(), 10, KOKKOS_LAMBDA(Index cell) {
        Vec3 force;
        for (Offset k = s.grid.link_starts(cell); k < s.grid.link_starts(cell + 1); ++k) {
          ask_ahead_of_link(s.grid, k, on_faces.data());
          const fv::Link link = s.grid.link(k);
          force += -link.sign() * on_faces(link.face);
        }
        forces(cell) = force;
      });
}

// Summed from the same stresses as the forces, the heat equals the work that the flow loses. A wall that the melt slips
// on counts with its own velocity, so the heat of that friction stays in the melt.
void find_viscous_heating(const Scheme& s, const Out<double>& heating) {
  Kokkos::parallel_for(
      "sprue::flow::viscous_heating", s.grid.owned_cells(), KOKKOS_LAMBDA(Index cell) {
        const Vec3 own = s.cells(cell).velocity;
        double work = 0;
        for (Offset k = s.grid.link_starts(cell); k < s.grid.link_starts(cell + 1); ++k) {
          const fv::Link link = s.grid.link(k);
          const double viscosity = s.coefficients.viscosity(link.face);
          if (link.face < s.grid.inner_faces) {
            const InnerFace at(s, link.face);
            work += link.sign() * viscosity * dot(at.strain(), at.velocity - own);
          } else {
            const BoundaryFace at(s, link.face);
            work += viscosity * dot(at.strain(s.grip(link.face)), at.given - own);
          }
        }
        heating(cell) = math::max(work, 0.0);
      });
}

}  // namespace sprue::flow
