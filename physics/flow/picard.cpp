#include "physics/flow/picard.hpp"

#include "core/device/arrays.hpp"
#include "physics/common/tallies.hpp"

namespace sprue::flow {
namespace {

constexpr int anderson_depth = 5;
// Anderson's method starts afresh when a scale has moved this far from the unit that it counts in.
constexpr double most_drift = 2;
// Beyond this relative change, the viscosities of the last iterates say nothing about where a mixture of them leads.
constexpr double longest_leap = 0.5;
// Hotter melt is thinner and heats less, so a whole step of the temperature would overshoot.
constexpr double coupled_temperature_relaxation = 0.8;
constexpr int coupled_energy_iterations = 12;
constexpr int simple_energy_iterations = 1;

void scale(const In<Motion>& from, double of_velocity, double of_pressure, const Out<Motion>& to) {
  Kokkos::parallel_for(
      "sprue::flow::scale_step", Range(0, size_of(from)), KOKKOS_LAMBDA(Index cell) {
        to(cell) = {of_velocity * from(cell).velocity, of_pressure * from(cell).pressure};
      });
}

bool is_near(double a, double b) { return a <= most_drift * b && b <= most_drift * a; }

}  // namespace

Picard::Picard(const Case& setup, Equations& equations, Algorithm& algorithm, Warmth* warmth)
    : setup_(setup),
      equations_(equations),
      algorithm_(algorithm),
      warmth_(warmth),
      anderson_(equations.mesh().comm(), anderson_depth),
      step_("sprue::flow::step", equations.mesh().cells().size()),
      temperature_step_("sprue::flow::temperature_step", warmth != nullptr ? equations.mesh().grid().cells : 0),
      relative_step_("sprue::flow::relative_step",
                     equations.residual().size() * width_of<Motion> + temperature_step_.size()) {}

void Picard::linearise() {
  equations_.linearise(warmth_ != nullptr ? warmth_->shifts() : In<double>());
  scales_ = scales_of(equations_);
}

void Picard::begin(const std::optional<TimeStep>& step) {
  if (step) equations_.begin_step(*step);
  if (warmth_ != nullptr) warmth_->begin(step);
  linearise();
  openings_ = openings_of(setup_, equations_);
  anderson_.restart();
}

// The temperature answers the flow that the step leads to.
bool Picard::propose() {
  if (!algorithm_.propose(scales_, step_)) return false;
  equations_.move(1, step_);
  bool is_sound = true;
  if (warmth_ != nullptr) {
    const bool is_simple = setup_.solver.algorithm == SolverSettings::Algorithm::simple;
    linearise();
    is_sound = warmth_->propose(is_simple ? simple_energy_iterations : coupled_energy_iterations, temperature_step_);
    combine(is_simple ? setup_.solver.temperature.relaxation : coupled_temperature_relaxation, temperature_step_, 0,
            temperature_step_);
  }
  scales_ = scales_of(equations_);
  equations_.move(-1, step_);
  return is_sound;
}

// Returns the root mean square of the relative step: the one that was proposed, or the better one if that is longer.
double Picard::accelerate() {
  const Units now{scales_.velocity, scales_.pressure, warmth_ != nullptr ? warmth_->energy().scale() : 1};
  if (!is_near(now.velocity, units_.velocity) || !is_near(now.pressure, units_.pressure) ||
      !is_near(now.temperature, units_.temperature)) {
    units_ = now;
    anderson_.restart();
  }
  const fv::Mesh& mesh = equations_.mesh();
  const Out<Motion> step = head(step_, mesh.grid().cells);
  const Out<double> of_motion = head(relative_step_, flat(step).size());
  const Out<double> of_temperature = slice(relative_step_, of_motion.size(), relative_step_.size());
  scale(step, 1 / units_.velocity, 1 / units_.pressure, as<Motion>(of_motion));
  combine(1 / units_.temperature, temperature_step_, 0, of_temperature);
  const double proposed = length_of(mesh.comm(), relative_step_);
  if (!std::isfinite(proposed)) return proposed;
  place_ = place_of_largest(mesh, of_motion, width_of<Motion>);
  const double root_of_cells = std::sqrt(static_cast<double>(mesh.cells().global_size()));
  anderson_.accelerate(relative_step_, std::max(proposed, longest_leap * root_of_cells));
  scale(as<Motion>(of_motion), units_.velocity, units_.pressure, step);
  combine(units_.temperature, of_temperature, 0, temperature_step_);
  return std::max(length_of(mesh.comm(), relative_step_), proposed) / root_of_cells;
}

void Picard::take_step() {
  equations_.move(1, step_);
  if (warmth_ != nullptr) warmth_->move(1, temperature_step_);
  if (equations_.closures().is_sealed) equations_.lower_pressure(scales_of(equations_).mean_pressure);
}

double Picard::least_flow() const {
  const double depth = equations_.depth();
  return 0.01 * scales_.velocity * depth * (equations_.mesh().domain().dimension() == 3 ? depth : 1);
}

Progress Picard::improve() {
  const double change = propose() ? accelerate() : std::numeric_limits<double>::infinity();
  if (std::isfinite(change)) take_step();
  linearise();
  if (!std::isfinite(change)) return {change, scales_.velocity};
  const std::vector<Opening> before = std::exchange(openings_, openings_of(setup_, equations_));
  return {std::max({change, change_between(before, openings_, scales_.pressure, least_flow()), mass_error()}),
          scales_.velocity};
}

void Picard::keep(Archive& archive) {
  equations_.keep(archive);
  if (warmth_ != nullptr) warmth_->keep(archive);
  algorithm_.keep(archive);
  anderson_.keep(archive, "picard.anderson", relative_step_.size());
  archive.hint("picard", scales_, units_, place_);
  archive.hint_list("picard.openings", openings_);
  if (!archive.has_hints()) begin({});
}

double Picard::defect() {
  if (algorithm_.is_stalled()) return 1;
  if (warmth_ == nullptr) return 0;
  warmth_->follow_flow();
  return warmth_->defect();
}

}  // namespace sprue::flow
