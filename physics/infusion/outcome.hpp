#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/results/results.hpp"
#include "physics/common/measures.hpp"

namespace sprue::infusion {

enum class StoppedBy : std::uint8_t {
  full,
  end,  ///< of the deck's time
  gel,
  stall,    ///< the fronts can go no further
  failure,  ///< of the solver
};

/// How a fill ended, in SI, with absolute pressures.
struct Outcome {
  struct Gate {
    double pressure = 0;  ///< the mean over its nodes
    double flow_rate = 0;
    double volume = 0;
    double peak_pressure = 0;  ///< ahead of its hose, at the end of any step
  };
  struct Vent {
    std::optional<double> arrival_time;
    double volume = 0;
  };
  struct Sensor {
    std::optional<double> arrival_time;
    double pressure = 0;
  };
  struct DrySpot {
    Vec3 centre;
    double volume = 0;
    double pressure = 0;
    double trapped_at = 0;
  };

  StoppedBy stopped_by = StoppedBy::full;
  std::string failure;
  double time = 0;
  std::optional<double> fill_time;
  double pore_volume = 0;
  double room_left = 0;
  std::optional<Vec3> centre_of_room;
  std::vector<DrySpot> dry_spots;
  std::optional<Vec3> last_filled;
  double clamp_force = 0;           ///< N, at its peak
  double swell = 0;                 ///< the resin that a bag holds beyond the dry pore volume
  std::optional<Spread> thickness;  ///< under a bag
  std::vector<Gate> gates;
  std::vector<Vent> vents;
  std::vector<Sensor> sensors;

  std::int64_t steps = 0;
  std::int64_t linear_solves = 0;
  std::int64_t linear_iterations = 0;
  std::int64_t most_linear_iterations = 0;

  std::vector<NodeField> fields;
};

}  // namespace sprue::infusion
