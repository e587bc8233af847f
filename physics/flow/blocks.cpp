#include "physics/flow/blocks.hpp"

#include "physics/common/tallies.hpp"

namespace sprue::flow {
namespace {

// A wall's stress is extrapolated, and answers its cell about this much more than a two-point difference would.
constexpr double wall_hold = 1.5;

void viscous_conductances(const Scheme& s, const Out<double>& conductances) {
  Kokkos::parallel_for(
      "sprue::flow::viscous_conductances", s.grid.all_faces(), KOKKOS_LAMBDA(Index f) {
        conductances(f) = s.coefficients.viscosity(f) * s.grid.faces(f).reach;
        if (f < s.grid.inner_faces) return;
        const Closure::Kind kind = s.closure(f).kind;
        const double hold = kind == Closure::Kind::wall ? wall_hold : s.grip(f);
        const double inflow = math::max(-s.coefficients.mass_flow(f), 0.0);
        conductances(f) = kind == Closure::Kind::open ? 0 : hold * conductances(f) + inflow;
      });
}

// A face that the melt slides along holds the normal component in full, and the others only by its grip.
void diagonal_terms(const Scheme& s, const Damping& damping, const Out<double>& diagonal, const Out<Mat3>& blocks) {
  Kokkos::parallel_for(
      "sprue::flow::diagonal_terms", s.grid.owned_cells(), KOKKOS_LAMBDA(Index cell) {
        const Coefficients& c = s.coefficients;
        diagonal(cell) =
            s.grid.volumes(cell) * ((c.rate + damping.rate) * c.density + (1 / damping.relaxation - 1) / c.yield(cell));
        if (size_of(blocks) == 0) return;
        Mat3 block;
        for (Offset k = s.grid.link_starts(cell); k < s.grid.link_starts(cell + 1); ++k) {
          const Index f = s.grid.link(k).face;
          if (f < s.grid.inner_faces) continue;
          const Vec3 normal = normalized(s.grid.faces(f).area);
          block += (1 - s.grip(f)) * c.viscosity(f) * s.grid.faces(f).reach * outer(normal, normal);
        }
        blocks(cell) = block;
      });
}

// With `pins`, the first cell is tied to 0 as well.
void pressure_conductances(const Scheme& s, const In<double>& mobilities, bool pins, const Out<double>& conductances,
                           const Out<double>& diagonal) {
  Kokkos::parallel_for(
      "sprue::flow::pressure_conductances", s.grid.all_faces(), KOKKOS_LAMBDA(Index f) {
        const fv::Face& face = s.grid.faces(f);
        if (f < s.grid.inner_faces)
          conductances(f) = face.reach * face.between(mobilities(face.first), mobilities(face.second));
        else
          conductances(f) = s.closure(f).kind == Closure::Kind::open ? face.reach * mobilities(face.first) : 0;
        if (pins && f == 0) diagonal(face.first) = face.reach * mobilities(face.first);
      });
}

void subtract(double amount, const Out<double>& values) {
  Kokkos::parallel_for(
      "sprue::flow::subtract_mean", Range(0, size_of(values)), KOKKOS_LAMBDA(Index cell) { values(cell) -= amount; });
}

// Its correction is one part of an iteration that the coupling with the pressure holds back, so more gains nothing.
linalg::Settings with_v_cycle(linalg::Settings settings) {
  settings.cycle_shape = linalg::CycleShape::v;
  return settings;
}

}  // namespace

VelocityBlock::VelocityBlock(const Equations& equations, const CellPattern& pattern, const linalg::Settings& linear,
                             const linalg::Preconditioners& preconditioners)
    : equations_(equations),
      matrix_(pattern),
      solver_(with_v_cycle(linear), preconditioners),
      conductances_("sprue::flow::viscous_conductances", pattern.grid.faces.size()),
      diagonal_("sprue::flow::velocity_diagonal", pattern.grid.cells),
      blocks_("sprue::flow::velocity_blocks", equations.closures().has_sliding ? pattern.grid.cells : 0) {
  matrix_.widen(equations.closures().has_sliding ? std::optional<In<Mat3>>(blocks_) : std::nullopt);
}

bool VelocityBlock::update(const Damping& damping, bool has_convection) {
  const Scheme s = equations_.scheme();
  viscous_conductances(s, conductances_);
  diagonal_terms(s, damping, diagonal_, blocks_);
  matrix_.assemble({conductances_, s.coefficients.mass_flow, {}, diagonal_, has_convection});
  return matrix_.hand_to(solver_);
}

PressureBlock::PressureBlock(const Equations& equations, const CellPattern& pattern, const linalg::Settings& linear,
                             const linalg::Preconditioners& preconditioners)
    : equations_(equations),
      matrix_(pattern),
      solver_(linear, preconditioners),
      mobilities_("sprue::flow::mobilities", pattern.layout.size()),
      conductances_("sprue::flow::pressure_conductances", pattern.grid.faces.size()),
      diagonal_("sprue::flow::pressure_diagonal", pattern.grid.cells) {}

void PressureBlock::update() {
  const Layout& cells = equations_.mesh().cells();
  cells.update_ghosts(mobilities_);
  const bool pins = equations_.closures().is_sealed && cells.first() == 0;
  pressure_conductances(equations_.scheme(), mobilities_, pins, conductances_, diagonal_);
  matrix_.assemble({conductances_, {}, {}, diagonal_});
  matrix_.hand_to(solver_);
}

void PressureBlock::centre(const Out<double>& values) const {
  if (!equations_.closures().is_sealed) return;
  const Layout& cells = equations_.mesh().cells();
  const Out<double> owned = head(values, cells.owned());
  subtract(sum_of(cells.comm(), owned) / static_cast<double>(cells.global_size()), owned);
}

}  // namespace sprue::flow
