#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/vec3.hpp"

namespace sprue::infusion {

enum class StoppedBy : std::uint8_t {
  full,
  end,      ///< of the deck's time
  stall,    ///< the fronts can go no further
  failure,  ///< of the solver
};

/// How a fill ended, in SI, with absolute pressures.
struct Outcome {
  struct Gate {
    double pressure = 0;
    double flow_rate = 0;
    double volume = 0;
    double peak_pressure = 0;  ///< at the end of any step
  };
  struct Sensor {
    std::optional<double> arrival_time;
    double pressure = 0;
  };

  StoppedBy stopped_by = StoppedBy::full;
  std::string failure;
  double time = 0;
  std::optional<double> fill_time;
  double pore_volume = 0;
  double room_left = 0;
  Vec3 centre_of_room;
  std::optional<Vec3> last_filled;
  std::vector<Gate> gates;
  std::vector<double> vented;
  std::vector<Sensor> sensors;

  std::int64_t steps = 0;
  std::int64_t linear_solves = 0;
  std::int64_t linear_iterations = 0;
  std::int64_t most_linear_iterations = 0;

  /// At this rank's nodes.
  std::vector<double> arrival_time;
  std::vector<double> fill;
  std::vector<double> pressure;
};

}  // namespace sprue::infusion
