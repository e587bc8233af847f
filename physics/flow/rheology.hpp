#pragma once

// Viscosity against shear rate and temperature, on the host and in kernels.

#include <cmath>
#include <cstdint>
#include <limits>

#include "core/base/types.hpp"

namespace sprue::flow {

/// Time-temperature superposition.
struct TemperatureShift {
  enum class Model : std::uint8_t { none, arrhenius, wlf };

  Model model = Model::none;
  double reference = 0;   ///< K
  double activation = 0;  ///< K: the activation energy over the gas constant
  double c1 = 0;          ///< of the decimal logarithm
  double c2 = 0;          ///< K

  /// The factor on times at `temperature`. It is capped, so that an iterate below WLF's pole stays finite.
  SPRUE_PORTABLE double operator()(double temperature) const {
    constexpr double largest_exponent = 30;
    if (model == Model::none) return 1;
    const double above = temperature - reference;
    const double room = model == Model::wlf ? c2 + above : temperature;
    const double exponent = room <= 0             ? largest_exponent
                            : model == Model::wlf ? -2.302585092994046 * c1 * above / room
                                                  : -activation * above / (room * reference);
    return std::exp(std::fmin(exponent, largest_exponent));
  }
};

struct Rheology {
  enum class Model : std::uint8_t { newtonian, power_law, carreau, cross };

  Model model = Model::newtonian;
  double level = 0;           ///< Pa s: the viscosity, or that at zero shear; or the consistency, Pa s^n
  double infinite_shear = 0;  ///< Pa s
  double time_constant = 0;   ///< s
  double index = 1;
  double yasuda = 2;
  double min = 0;                                        ///< Pa s, of the power law before the shift
  double max = std::numeric_limits<double>::infinity();  ///< likewise
  TemperatureShift shift = {};

  /// Pa s, at a shear rate in 1/s and a temperature in K.
  SPRUE_PORTABLE double operator()(double rate, double temperature) const {
    const double factor = shift(temperature);
    return factor * at_reference(factor * rate);
  }

  SPRUE_PORTABLE double at_reference(double rate) const {
    const double x = time_constant * rate;
    if (model == Model::power_law) return std::fmin(std::fmax(level * std::pow(rate, index - 1), min), max);
    if (model == Model::cross) return level / (1 + std::pow(x, 1 - index));
    if (model == Model::newtonian) return level;
    const double bend = 1 + (yasuda == 2 ? x * x : std::pow(x, yasuda));
    return infinite_shear + (level - infinite_shear) * std::pow(bend, (index - 1) / yasuda);
  }
};

}  // namespace sprue::flow
