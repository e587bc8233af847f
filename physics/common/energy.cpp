#include "physics/common/energy.hpp"

#include "core/device/arrays.hpp"
#include "core/device/keeping.hpp"
#include "core/fv/rolls.hpp"
#include "physics/common/energy_measures.hpp"
#include "physics/common/tallies.hpp"

namespace sprue {
namespace {

constexpr int anderson_depth = 8;
// A field that is all but uniform has its changes held against this share of its level.
constexpr double least_contrast = 1e-4;
// The iteration has stalled if its change is below this, and has not halved in so many iterations.
constexpr double nearly_settled = 1e-3;
constexpr int patience = 20;
// Temperatures are differences from 0 K, so a balance of small contrasts cannot close much better than this.
constexpr double rounding_of_balance = 1e-8;

// The second-order mixture can lie outside what is possible after a sudden change, and is held to that.
void turn_over(const EnergyFields& e, const TimeStep& step, const Out<double>& last) {
  Kokkos::parallel_for(
      "sprue::energy::turn_over", e.grid.owned_cells(), KOKKOS_LAMBDA(Index cell) {
        const double now = e.materials.enthalpy(cell, e.temperature(cell));
        e.past(cell) =
            math::clamp(step.of_last * now + step.of_one_before * last(cell),
                        e.materials.enthalpy(cell, e.possible.low), e.materials.enthalpy(cell, e.possible.high));
        last(cell) = now;
      });
}

// A step that runs into a peak of the specific heat ends where the enthalpy that it counted on is spent.
void shorten_at_peaks(const EnergyFields& e, const Out<double>& step) {
  Kokkos::parallel_for(
      "sprue::energy::shorten_at_peaks", e.grid.owned_cells(), KOKKOS_LAMBDA(Index cell) {
        const double now = e.temperature(cell);
        const double capacity = e.specific_heat(cell);
        if (!(capacity > 0)) return;
        const double spent = e.materials.temperature(cell, e.materials.enthalpy(cell, now) + capacity * step(cell));
        if (std::fabs(spent - now) < 0.99 * std::fabs(step(cell)) && std::fabs(step(cell)) > 1e-6)
          step(cell) = spent - now;
      });
}

}  // namespace

Energy::Energy(const fv::Mesh& mesh, const CellPattern& pattern, EnergyFields fields, const linalg::Settings& linear,
               const linalg::Preconditioners& preconditioners)
    : mesh_(mesh),
      fields_(std::move(fields)),
      matrix_(pattern),
      solver_(linear, preconditioners),
      anderson_(mesh.comm(), anderson_depth),
      step_("sprue::energy::step", mesh.cells().size()),
      last_enthalpy_("sprue::energy::last_enthalpy", mesh.grid().cells),
      given_(fields_.rim.given) {
  set_all(fields_.temperature, given_.high);
  bound(fields_.rim.is_heated, fields_.rim.is_cooled);
}

void Energy::bound(bool heats, bool cools) {
  constexpr double unbounded = 1e100;
  heats_ = heats_ || heats;
  cools_ = cools_ || cools;
  fields_.possible = {cools_ ? -unbounded : given_.low, heats_ ? unbounded : given_.high};
}

void Energy::start_from(const In<double>& temperatures) {
  copy(temperatures, fields_.temperature);
  const Spread spread = spread_of(mesh_.comm(), temperatures, mesh_.volumes());
  given_.include(spread.min);
  given_.include(spread.max);
  bound(false, false);
}

void Energy::set_mass_flows(const In<double>& flows) {
  fields_.mass_flow = flows;
  fields_.has_flow = true;
}

void Energy::set_sources(const In<double>& sources, bool heats, bool cools) {
  fields_.source = sources;
  bound(heats, cools);
}

void Energy::begin(const std::optional<TimeStep>& step) {
  if (step) {
    fields_.rate = step->rate;
    turn_over(fields_, *step, last_enthalpy_);
    fields_.is_latched = false;
    least_change_ = 1;
  }
  resume();
}

void Energy::resume() {
  anderson_.restart();
  evaluate(mesh_, fields_);
  measure_scale();
}

void Energy::measure_scale() {
  const Spread spread = spread_of(mesh_.comm(), fields_.temperature, mesh_.volumes());
  hottest_ = std::max(spread.max, -spread.min);
  scale_ = std::max(std::max(spread.max, given_.high) - std::min(spread.min, given_.low), least_contrast * hottest_);
}

Progress Energy::improve() {
  const EnergyFields& e = fields_;
  matrix_.assemble({e.conductance, e.mass_flow, e.specific_heat, e.inertia, e.has_flow});
  matrix_.hand_to(solver_);
  set_all(step_, 0);
  const double left = solver_.solve(e.residual, step_).residual;
  const Out<double> step = head(step_, e.grid.cells);
  shorten_at_peaks(e, step);
  const double proposed = length_of(mesh_.comm(), step);
  anderson_.accelerate(step);
  const double taken = length_of(mesh_.comm(), step);
  if (!std::isfinite(left + proposed + taken)) return {std::numeric_limits<double>::infinity(), hottest_};
  combine(1, step, 1, e.temperature);
  evaluate(mesh_, e);
  measure_scale();
  const double cells = static_cast<double>(mesh_.cells().global_size());
  const double change = std::max(proposed, taken) / (scale_ * std::sqrt(cells));
  watch_for_stall(change);
  return {change, hottest_};
}

// The limiter can keep a few cells wavering for ever. Once it may only tighten, they come to rest.
void Energy::watch_for_stall(double change) {
  if (change < least_change_ / 2) {
    least_change_ = change;
    since_progress_ = 0;
  } else if (++since_progress_ >= patience && change < nearly_settled) {
    fields_.is_latched = true;
  }
}

double Energy::defect() {
  const double error = measure_energy_balance(mesh_, fields_).error;
  return error > rounding_of_balance ? error : 0;
}

Vec3 Energy::busiest_place() const {
  const bool is_finite = std::isfinite(length_of(mesh_.comm(), head(step_, fields_.grid.cells)));
  return place_of_largest(mesh_, is_finite ? step_ : fields_.residual, 1);
}

// What drives the fields may have changed since they were evaluated, so they cannot be worked out again.
void Energy::keep(Archive& archive) {
  EnergyFields& e = fields_;
  const Archive::Roll cells = fv::roll_of_cells(mesh_);
  archive.keep("energy.rate", e.rate);
  sprue::keep(archive, "energy.temperature", cells, e.temperature);
  if (e.rate > 0) {
    sprue::keep(archive, "energy.past", cells, e.past);
    sprue::keep(archive, "energy.last", cells, last_enthalpy_);
  }
  archive.hint("energy", e.is_latched, scale_, hottest_, least_change_, since_progress_);
  hint(archive, "energy", e.gradient, e.conductivity, e.specific_heat, e.conductance, e.conducted, e.boldness,
       e.carried, e.on_rim, e.inertia, e.residual);
  anderson_.keep(archive, "energy.anderson", e.grid.cells);
  matrix_.keep(archive, "energy.matrix", solver_);
  if (!archive.has_hints()) resume();
}

double Energy::residual() const { return length_of(mesh_.comm(), fields_.residual); }

}  // namespace sprue
