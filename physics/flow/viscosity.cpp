#include "physics/flow/viscosity.hpp"

namespace sprue::flow {
namespace {

// Of the typical shear rate.
constexpr double least_share_of_rate = 3e-4;
// In a slit, the shear rate at the wall is this times the mean speed over half the gap.
constexpr double wall_rate_factor = 3;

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

}  // namespace

ViscosityLaw::ViscosityLaw(const Fluid& fluid, const Closures& closures, double push, double depth)
    : rheology(fluid.viscosity), temperature(fluid.temperature) {
  const double stress = push / closures.wall_area;
  const double typical_temperature = fluid.thermal ? rheology.shift.reference : temperature;
  const double rate = std::max(wall_rate_factor * closures.speed / depth,
                               stress > 0 ? rate_at(stress, rheology, typical_temperature) : 0);
  if (rate > 0) typical_rate = rate;
  if (rheology.model == Rheology::Model::power_law) least_rate = least_share_of_rate * typical_rate;
}

void find_viscosities(const Scheme& s, const ViscosityLaw& law, const In<double>& shifts, bool is_at_rest) {
  const double fixed_shift = law.rheology.shift(law.temperature);
  Kokkos::parallel_for(
      "sprue::flow::inner_viscosities", Range(0, s.grid.inner_faces), KOKKOS_LAMBDA(Index f) {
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
