// The preconditioner is block triangular: first a pressure from the volume that is missing, then a velocity from the
// force that is missing with that pressure. The pressure is the sum of what two resistances ask for:
//  - viscosity near by, which needs no solve;
//  - the walls of a long channel, and inertia, as in Darcy's law with the velocity that a unit force drives.

#include "core/device/arrays.hpp"
#include "physics/common/tallies.hpp"
#include "physics/flow/algorithm.hpp"

namespace sprue::flow {
namespace {

// The mobility needs one digit.
constexpr int mobility_iterations = 4;
// In an eddy, convection resists nothing that is constant along the streamlines, and one cycle of multigrid is far off.
// So the preconditioner has the inertia of a time step: the time to cross the depth, over this.
constexpr double eddy_damping = 1.5;
// A solve has stalled if it leaves this share of its load, unless that is mere rounding beside the largest load.
constexpr double stalled_share = 0.99;
constexpr double rounding_share = 1e-8;
// After so many in a row, the equations are taken to have no solution.
constexpr int most_stalls = 10;

// Multiplies a cell's residuals into square roots of watts, so that forces and flows count alike.
struct RowWeights {
  double of_momentum = 0;
  double of_volume = 0;
};

void find_weights(const Scheme& s, const Out<RowWeights>& weights) {
  Kokkos::parallel_for(
      "sprue::flow::row_weights", s.grid.owned_cells(), KOKKOS_LAMBDA(Index cell) {
        const Coefficients& c = s.coefficients;
        double reach = 0;
        for (Offset k = s.grid.link_starts(cell); k < s.grid.link_starts(cell + 1); ++k)
          reach += s.grid.faces(s.grid.link(k).face).reach;
        const double volume = s.grid.volumes(cell);
        weights(cell) = {1 / std::sqrt(volume * (1 / c.yield(cell) + c.rate * c.density)),
                         1 / std::sqrt(c.yield(cell) * reach)};
      });
}

void mean_viscosities(const Scheme& s, const Out<double>& viscosities) {
  Kokkos::parallel_for(
      "sprue::flow::mean_viscosities", s.grid.owned_cells(), KOKKOS_LAMBDA(Index cell) {
        double reach = 0;
        double conductance = 0;
        for (Offset k = s.grid.link_starts(cell); k < s.grid.link_starts(cell + 1); ++k) {
          const Index f = s.grid.link(k).face;
          reach += s.grid.faces(f).reach;
          conductance += s.grid.faces(f).reach * s.coefficients.viscosity(f);
        }
        viscosities(cell) = conductance / reach;
      });
}

void weigh(const In<RowWeights>& weights, const In<Flux>& rows, const Out<Flux>& weighted) {
  Kokkos::parallel_for(
      "sprue::flow::weigh_rows", Range(0, size_of(weights)), KOKKOS_LAMBDA(Index cell) {
        weighted(cell) = {weights(cell).of_momentum * rows(cell).momentum, weights(cell).of_volume * rows(cell).volume};
      });
}

void unit_forces(const In<double>& volumes, const Out<Vec3>& forces) {
  Kokkos::parallel_for(
      "sprue::flow::unit_forces", Range(0, size_of(volumes)), KOKKOS_LAMBDA(Index cell) {
        forces(cell) = {volumes(cell), volumes(cell), volumes(cell)};
      });
}

// The fastest component counts, since a plane of symmetry holds back only the one across it.
void mobilities_from(const Scheme& s, const In<Vec3>& drift, const Out<double>& mobilities) {
  Kokkos::parallel_for(
      "sprue::flow::mobilities", s.grid.owned_cells(), KOKKOS_LAMBDA(Index cell) {
        const Vec3& v = drift(cell);
        mobilities(cell) = math::max(math::max(v.x, v.y), math::max(v.z, s.coefficients.yield(cell)));
      });
}

void take_volumes(const In<RowWeights>& weights, const In<Flux>& r, const Out<double>& missing) {
  Kokkos::parallel_for(
      "sprue::flow::take_volumes", Range(0, size_of(missing)),
      KOKKOS_LAMBDA(Index cell) { missing(cell) = r(cell).volume / weights(cell).of_volume; });
}

void add_viscous_pressure(const In<double>& viscosities, const In<double>& volumes, const In<double>& missing,
                          const Out<double>& pressure) {
  Kokkos::parallel_for(
      "sprue::flow::viscous_pressure", Range(0, size_of(missing)),
      KOKKOS_LAMBDA(Index cell) { pressure(cell) += viscosities(cell) * missing(cell) / volumes(cell); });
}

void add_forces(const In<RowWeights>& weights, const In<Flux>& r, const Out<Vec3>& forces) {
  Kokkos::parallel_for(
      "sprue::flow::add_forces", Range(0, size_of(weights)),
      KOKKOS_LAMBDA(Index cell) { forces(cell) += r(cell).momentum / weights(cell).of_momentum; });
}

void join(Index cells, const In<Vec3>& velocity, const In<double>& pressure, const Out<Motion>& motion) {
  Kokkos::parallel_for(
      "sprue::flow::join", Range(0, cells), KOKKOS_LAMBDA(Index cell) {
        motion(cell) = {velocity(cell), pressure(cell)};
      });
}

linalg::Settings for_mobility(linalg::Settings settings) {
  settings.tolerance = 0.1;
  settings.method = linalg::Settings::Method::cg;
  settings.max_iterations = mobility_iterations;
  return settings;
}

class Coupled : public Algorithm {
 public:
  Coupled(const Equations& equations, const CellPattern& pattern, const linalg::Settings& settings,
          const linalg::Preconditioners& preconditioners)
      : equations_(equations),
        mesh_(equations.mesh()),
        settings_(settings),
        velocity_block_(equations, pattern, for_mobility(settings), preconditioners),
        pressure_block_(equations, pattern, settings, preconditioners),
        weights_("sprue::flow::row_weights", mesh_.grid().cells),
        viscosities_("sprue::flow::mean_viscosities", mesh_.grid().cells),
        load_("sprue::flow::load", mesh_.grid().cells),
        drift_("sprue::flow::drift", mesh_.cells().size()),
        missing_("sprue::flow::missing", mesh_.grid().cells),
        pressure_("sprue::flow::pressure", mesh_.cells().size()),
        forces_("sprue::flow::forces", mesh_.grid().cells),
        velocity_("sprue::flow::velocity", mesh_.cells().size()) {}

  bool propose(const Scales& scales, const Out<Motion>& step) override {
    follow_coefficients(scales);
    weigh(weights_, equations_.residual(), load_);
    const linalg::Operator system{
        mesh_.cells(), width_of<Motion>,
        [this](const Out<double>& x, const Out<double>& y) {
          equations_.apply(as<Motion>(x), as<Flux>(y));
          weigh(weights_, as<Flux>(y), as<Flux>(y));
        },
        [this](const In<double>& r, const Out<double>& z) { precondition(as<Flux>(r), as<Motion>(z)); }};
    const linalg::Outcome outcome = solve(system, flat(step));
    effort_.add(outcome);
    watch_for_stall(outcome);
    equations_.size_first_step(step);
    return std::isfinite(outcome.residual) && stalls_ < most_stalls;
  }

  bool is_stalled() const override { return stalls_ > 0; }
  std::vector<linalg::Effort> efforts() const override { return {effort_}; }

  void keep(Archive& archive) override {
    archive.keep("coupled", effort_, largest_load_, stalls_);
    velocity_block_.keep(archive);
    pressure_block_.keep(archive);
  }

 private:
  linalg::Outcome solve(const linalg::Operator& system, const Out<double>& step) {
    const linalg::Goal goal{0, settings_.tolerance, settings_.max_iterations};
    if (settings_.method != linalg::Settings::Method::bicgstab)
      return gmres_.solve_from_zero(system, flat(load_), step, goal);
    set_all(step, 0);
    return bicgstab_.solve(system, flat(load_), step, goal);
  }

  void watch_for_stall(const linalg::Outcome& outcome) {
    const double load = length_of(mesh_.comm(), flat(load_));
    largest_load_ = std::max(largest_load_, load);
    const bool is_stalled =
        !outcome.converged && outcome.residual > std::max(stalled_share * load, rounding_share * largest_load_);
    stalls_ = is_stalled ? stalls_ + 1 : 0;
  }

  void follow_coefficients(const Scales& scales) {
    const Scheme s = equations_.scheme();
    find_weights(s, weights_);
    mean_viscosities(s, viscosities_);
    const double rate = scales.is_creeping() ? 0 : eddy_damping * scales.velocity / equations_.depth();
    if (!velocity_block_.update({1, rate}, !scales.is_creeping())) return;
    unit_forces(mesh_.volumes(), forces_);
    set_all(flat(drift_), 0);
    velocity_block_.solver().solve(flat(forces_), flat(drift_));
    mobilities_from(s, drift_, pressure_block_.mobilities());
    pressure_block_.update();
  }

  void precondition(const In<Flux>& r, const Out<Motion>& z) {
    take_volumes(weights_, r, missing_);
    pressure_block_.centre(missing_);
    pressure_block_.solver().precondition(missing_, pressure_);
    add_viscous_pressure(viscosities_, mesh_.volumes(), missing_, pressure_);
    pressure_block_.centre(pressure_);
    equations_.push_of(pressure_, forces_);
    add_forces(weights_, r, forces_);
    velocity_block_.solver().precondition(flat(forces_), flat(velocity_));
    join(mesh_.grid().cells, velocity_, pressure_, z);
  }

  const Equations& equations_;
  const fv::Mesh& mesh_;
  linalg::Settings settings_;
  VelocityBlock velocity_block_;
  PressureBlock pressure_block_;
  linalg::FlexibleGmres gmres_;
  linalg::BiCgStab bicgstab_;
  linalg::Effort effort_;
  double largest_load_ = 0;
  int stalls_ = 0;  // in a row
  Out<RowWeights> weights_;
  Out<double> viscosities_;
  Out<Flux> load_;
  Out<Vec3> drift_;
  Out<double> missing_;
  Out<double> pressure_;
  Out<Vec3> forces_;
  Out<Vec3> velocity_;
};

}  // namespace

std::unique_ptr<Algorithm> coupled_algorithm(const Equations& equations, const CellPattern& pattern,
                                             const SolverSettings& settings,
                                             const linalg::Preconditioners& preconditioners) {
  return std::make_unique<Coupled>(equations, pattern, settings.coupled, preconditioners);
}

}  // namespace sprue::flow
