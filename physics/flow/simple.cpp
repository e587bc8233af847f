// SIMPLEC, written for corrections: both its solves take their loads from the residual of the whole discretisation, so
// it ends at the same solution as the coupled algorithm, whatever its relaxation.

#include "core/device/arrays.hpp"
#include "physics/flow/algorithm.hpp"

namespace sprue::flow {
namespace {

// Without relaxation, a cell whose neighbours move with it would meet no resistance at all.
constexpr double most_mobility_over_yield = 200;

void take_forces(const In<Flux>& residual, const Out<Vec3>& forces) {
  Kokkos::parallel_for(
      "sprue::flow::take_forces", Range(0, size_of(forces)),
      KOKKOS_LAMBDA(Index cell) { forces(cell) = residual(cell).momentum; });
}

void begin_with(Index cells, const In<Vec3>& velocity, const Out<Motion>& step) {
  Kokkos::parallel_for(
      "sprue::flow::predict", Range(0, cells), KOKKOS_LAMBDA(Index cell) {
        step(cell) = {velocity(cell), 0};
      });
}

void find_missing_volume(const In<Flux>& residual, const In<Flux>& effect, const Out<double>& missing) {
  Kokkos::parallel_for(
      "sprue::flow::missing_volume", Range(0, size_of(missing)),
      KOKKOS_LAMBDA(Index cell) { missing(cell) = residual(cell).volume - effect(cell).volume; });
}

// A cell's neighbours are taken to move as it does, so the sum of its row resists it. The flow through a face answers a
// rough pressure with the yield, so the mobility in the pressure's matrix must not be less.
void find_mobilities(const Scheme& s, const linalg::Csr& rows, const Out<double>& resistances,
                     const Out<double>& mobilities) {
  Kokkos::parallel_for(
      "sprue::flow::consistent_mobilities", s.grid.owned_cells(), KOKKOS_LAMBDA(Index cell) {
        double sum = 0;
        for (Offset k = rows.starts(cell); k < rows.starts(cell + 1); ++k) sum += rows.values(k);
        const double yield = s.coefficients.yield(cell);
        resistances(cell) = math::max(sum, s.grid.volumes(cell) / (most_mobility_over_yield * yield));
        mobilities(cell) = math::max(s.grid.volumes(cell) / resistances(cell), yield);
      });
}

void correct(const In<Vec3>& forces, const In<double>& resistances, const In<double>& pressure, double relaxation,
             const Out<Motion>& step) {
  Kokkos::parallel_for(
      "sprue::flow::correct", Range(0, size_of(forces)), KOKKOS_LAMBDA(Index cell) {
        step(cell) = {step(cell).velocity + forces(cell) / resistances(cell), relaxation * pressure(cell)};
      });
}

class Simple : public Algorithm {
 public:
  Simple(const Equations& equations, const CellPattern& pattern, const SolverSettings& settings,
         const linalg::Preconditioners& preconditioners)
      : equations_(equations),
        settings_(settings),
        velocity_block_(equations, pattern, settings.velocity.linear, preconditioners),
        pressure_block_(equations, pattern, settings.pressure.linear, preconditioners),
        forces_("sprue::flow::forces", pattern.grid.cells),
        velocity_("sprue::flow::velocity", pattern.layout.size()),
        effect_("sprue::flow::effect", pattern.grid.cells),
        missing_("sprue::flow::missing", pattern.grid.cells),
        resistances_("sprue::flow::resistances", pattern.grid.cells),
        pressure_("sprue::flow::pressure", pattern.layout.size()) {}

  bool propose(const Scales& scales, const Out<Motion>& step) override {
    velocity_block_.update({settings_.velocity.relaxation}, !scales.is_creeping());
    take_forces(equations_.residual(), forces_);
    set_all(flat(velocity_), 0);
    const double force_left = velocity_block_.solver().solve(flat(forces_), flat(velocity_)).residual;
    begin_with(size_of(forces_), velocity_, step);

    equations_.apply(step, effect_);
    find_missing_volume(equations_.residual(), effect_, missing_);
    pressure_block_.centre(missing_);
    find_mobilities(equations_.scheme(), velocity_block_.matrix().local, resistances_, pressure_block_.mobilities());
    pressure_block_.update();
    set_all(pressure_, 0);
    const double volume_left = pressure_block_.solver().solve(missing_, pressure_).residual;
    pressure_block_.centre(pressure_);

    equations_.push_of(pressure_, forces_);
    correct(forces_, resistances_, pressure_, settings_.pressure.relaxation, step);
    return std::isfinite(force_left + volume_left);
  }

  std::vector<linalg::Effort> efforts() const override {
    return {velocity_block_.solver().effort(), pressure_block_.solver().effort()};
  }

  void keep(Archive& archive) override {
    velocity_block_.keep(archive);
    pressure_block_.keep(archive);
  }

 private:
  const Equations& equations_;
  SolverSettings settings_;
  VelocityBlock velocity_block_;
  PressureBlock pressure_block_;
  Out<Vec3> forces_;
  Out<Vec3> velocity_;
  Out<Flux> effect_;
  Out<double> missing_;
  Out<double> resistances_;
  Out<double> pressure_;
};

}  // namespace

std::unique_ptr<Algorithm> simple_algorithm(const Equations& equations, const CellPattern& pattern,
                                            const SolverSettings& settings,
                                            const linalg::Preconditioners& preconditioners) {
  return std::make_unique<Simple>(equations, pattern, settings, preconditioners);
}

}  // namespace sprue::flow
