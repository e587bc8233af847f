#include "physics/flow/viscosity.hpp"

#include <array>

#include "physics/flow/ahead.hpp"

namespace sprue::flow {
namespace {

// Of the typical shear rate.
constexpr double least_share_of_rate = 3e-4;
// In a slit, the shear rate at the wall is this times the mean speed over half the gap.
constexpr double wall_rate_factor = 3;
// Keeps the viscosity finite in a melt that its push cannot move.
constexpr double least_share_of_guess = 1e-12;

// The x from `low` to `high` at which `is_too_large` turns true, to about 14 digits.
template <class Test>
KOKKOS_INLINE_FUNCTION double bisect_logarithm(double low, double high, const Test& is_too_large) {
  for (int k = 0; k < 52; ++k) {
    const double middle = std::sqrt(low * high);
    (is_too_large(middle) ? high : low) = middle;
  }
  return high;
}

KOKKOS_INLINE_FUNCTION double rate_at(double stress, const Rheology& rheology, double temperature) {
  return bisect_logarithm(1e-12, 1e12, [&](double rate) { return rate * rheology(rate, temperature) > stress; });
}

KOKKOS_INLINE_FUNCTION double slip_speed(const Slip& slip, double stress) {
  return slip.coefficient * std::pow(stress, slip.exponent);
}

// The melt's lag behind the wall is part shear and part slip, and the grip is the first part's share.
KOKKOS_INLINE_FUNCTION double grip_of(const BoundaryFace& at, const ViscosityLaw& law, double shift, bool is_at_rest) {
  if (at.closure.kind != Closure::Kind::slip) return at.closure.kind == Closure::Kind::symmetry ? 0 : 1;
  const double depth = norm(at.face.area) / at.face.reach;
  if (is_at_rest) {
    const double sheared = depth * law.typical_rate;
    return sheared / (sheared + slip_speed(at.closure.slip, law(law.typical_rate, shift) * law.typical_rate));
  }
  const double lag = math::max(norm(perpendicular_part(at.lag, at.normal)), 1e-6 * depth * law.typical_rate);
  return bisect_logarithm(1e-12, 1, [&](double grip) {
    return slip_speed(at.closure.slip, law(at.rate(grip), shift) * grip * lag / depth) > (1 - grip) * lag;
  });
}

// The sum over the cells of the stress at `factor` times their shear rate, times that rate and their volume, W.
double spent_power(const Scheme& s, const ViscosityLaw& law, double factor) {
  double power = 0;
  Kokkos::parallel_reduce(
      "sprue::flow::spent_power", s.grid.owned_cells(),
      KOKKOS_LAMBDA(Index cell, double& sum) {
        const double rate = shear_rate(s.slopes(cell).velocity);
        sum += law(factor * rate, law.typical_shift) * factor * rate * rate * s.grid.volumes(cell);
      },
      power);
  return power;
}

// The volume, and its integrals of the shear rate and of the rate's square.
std::array<double, 3> rate_moments(const Scheme& s, const Communicator& comm) {
  std::array<double, 3> sums{};
  Kokkos::parallel_reduce(
      "sprue::flow::rate_moments", s.grid.owned_cells(),
      KOKKOS_LAMBDA(Index cell, double& volume, double& first, double& second) {
        const double rate = shear_rate(s.slopes(cell).velocity);
        volume += s.grid.volumes(cell);
        first += rate * s.grid.volumes(cell);
        second += rate * rate * s.grid.volumes(cell);
      },
      sums[0], sums[1], sums[2]);
  comm.sum_each(sums.data(), 3);
  return sums;
}

}  // namespace

ViscosityLaw::ViscosityLaw(const Fluid& fluid, const Closures& closures, double push, double depth)
    : rheology(fluid.viscosity), temperature(fluid.temperature) {
  const double stress = push / closures.wall_area;
  const double typical_temperature = fluid.thermal ? rheology.shift.reference : temperature;
  typical_shift = rheology.shift(typical_temperature);
  given_rate = wall_rate_factor * closures.speed / depth;
  guessed_rate = stress > 0 ? rate_at(stress, rheology, typical_temperature) : 0;
  set_typical_rate(guessed_rate);
}

void ViscosityLaw::follow(double mean_rate) {
  if (std::isfinite(mean_rate))
    set_typical_rate(std::max(wall_rate_factor * mean_rate, least_share_of_guess * guessed_rate));
}

void ViscosityLaw::set_typical_rate(double pushed_rate) {
  if (given_rate + pushed_rate > 0) typical_rate = std::max(given_rate, pushed_rate);
  if (rheology.model == Rheology::Model::power_law) least_rate = least_share_of_rate * typical_rate;
}

double mean_shear_rate(const Scheme& s, const Communicator& comm) {
  const std::array<double, 3> moments = rate_moments(s, comm);
  return moments[1] / moments[0];
}

// The floor under a power law's rate is scaled with the motion, as `follow` will have it.
double balancing_factor(const Scheme& s, const ViscosityLaw& law, const Communicator& comm) {
  const std::array<double, 3> moments = rate_moments(s, comm);
  const double work = law(law.typical_rate, law.typical_shift) * moments[2];
  if (!(work > 0)) return 1;
  ViscosityLaw trial = law;
  double low = least_share_of_guess;
  double high = 1 / least_share_of_guess;
  while (high > 1.01 * low) {
    const double factor = std::sqrt(low * high);
    trial.follow(factor * moments[1] / moments[0]);
    (comm.sum(spent_power(s, trial, factor)) > work ? high : low) = factor;
  }
  return high;
}

void find_viscosities(const Scheme& s, const ViscosityLaw& law, const In<double>& shifts, bool is_at_rest) {
  const double fixed_shift = law.rheology.shift(law.temperature);
  s.grid.count_pass(2, 14);
  wide_for(
      "sprue::flow::inner_viscosities", Range(0, s.grid.inner_faces), 80, KOKKOS_LAMBDA(Index f) {
        ask_ahead(s, f);
        const InnerFace at(s, f);
        const double shift = size_of(shifts) > 0 ? shifts(f) : fixed_shift;
        s.coefficients.viscosity(f) = law(is_at_rest ? law.typical_rate : at.rate(), shift);
        s.coefficients.mass_flow(f) = s.coefficients.density * dot(at.velocity, at.face.area);
      });
  Kokkos::parallel_for(
      "sprue::flow::boundary_viscosities", s.grid.boundary(), KOKKOS_LAMBDA(Index f) {
        const BoundaryFace at(s, f);
        const double shift = size_of(shifts) > 0 ? shifts(f) : fixed_shift;
        const double grip = grip_of(at, law, shift, is_at_rest);
        s.coefficients.grip(f - s.grid.inner_faces) = grip;
        s.coefficients.viscosity(f) = law(is_at_rest ? law.typical_rate : at.rate(grip), shift);
        s.coefficients.mass_flow(f) = s.coefficients.density * dot(at.given, at.face.area);
      });
}

}  // namespace sprue::flow
