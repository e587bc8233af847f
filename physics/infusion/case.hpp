#pragma once

// An infusion as the deck describes it, in SI. Pressures are absolute.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/log.hpp"
#include "core/input/entry.hpp"
#include "core/mesh/host_mesh.hpp"
#include "linalg/solver/settings.hpp"
#include "physics/infusion/schedule.hpp"
#include "physics/laminate/structure.hpp"

namespace sprue::infusion {

struct Ball {
  Vec3 centre;
  double radius = 0;
  std::optional<double> moved = {};  ///< if it is to be snapped onto the part; once it has been, how far
  double least_radius = 0;           ///< that takes a node, once it has been snapped

  double reach() const { return std::max(radius, least_radius); }
};

/// The nodes of a gate or a vent: those in a ball, or else those of the group of its name.
struct Site {
  GroupName name;
  std::optional<Ball> ball = {};
};

/// When a gate or a vent opens or closes: at a time, or else a while after one of three things.
struct Trigger {
  std::optional<double> time = {};
  Index sensor = none;                ///< is wet
  Index vent = none;                  ///< is wet
  std::optional<double> volume = {};  ///< m^3, has passed the gate or vent itself
  double delay = 0;                   ///< s
};

/// It is full from the start.
struct Hose {
  double length = 0;
  double diameter = 0;

  double volume() const { return pi / 4 * diameter * diameter * length; }
  /// The flow rate times the viscosity, over the pressure that it takes. m^3
  double conductance() const { return pi / 128 * diameter * diameter * diameter * diameter / length; }
};

/// The limit of a pump that has none, and could otherwise compress trapped air without end. Pa
inline constexpr double crushing_pressure = 3e7;

struct Gate {
  Site site;
  std::optional<Schedule> pressure = {};   ///< held, ahead of the hose; with a flow rate, the pump's limit
  std::optional<Schedule> flow_rate = {};  ///< m^3/s
  std::optional<Trigger> open = {};        ///< without it, open from the start
  std::optional<Trigger> close = {};
  std::optional<Hose> hose = {};
  std::optional<double> height = {};  ///< m, against gravity from the origin: where the resin has that pressure
};

struct Vent {
  Site site;
  double pressure = 0;
  std::optional<Trigger> close = {};
  bool is_membrane = false;  ///< it passes only air
};

struct Resin {
  /// What the viscosity's table and the gel time count from.
  enum class Clock : std::uint8_t { start, injection };

  Schedule viscosity;  ///< Pa s
  std::optional<double> density = {};
  std::optional<double> gel_time = {};
  Clock clock = Clock::start;

  double fresh_viscosity() const { return viscosity(0); }
};

struct Sensor {
  std::string name;
  Vec3 position;
  Place place = {};
  std::optional<double> moved = {};  ///< as for a Ball
};

/// How the wet set of a step is found.
enum class Front : std::uint8_t {
  spill,  ///< predicted by pouring each overflow into the dry neighbours
  layer,  ///< grown by one layer of nodes a solve: the published method, kept as the baseline
};

struct Case {
  Resin resin;
  Vec3 gravity;  ///< m/s^2
  laminate::Structure structure;
  std::vector<Gate> gates;
  std::vector<Vent> vents;
  double cavity_pressure = 0;
  std::optional<double> history_step;  ///< s
  Place history_step_place;
  std::optional<double> end_time;  ///< s
  std::vector<Sensor> sensors;
  Front front = Front::spill;
  linalg::Settings solver;

  /// The lowest pressure that any air has. The fill measures all pressures from it.
  double base_pressure() const;
  /// When the deck's time ends or the bucket gels, or `forever`.
  double last_time() const;
  /// Of the resin, N/m^3.
  Vec3 weight() const { return resin.density.value_or(0) * gravity; }
  /// Whether the resin can cut air off from the vents, and that makes a difference.
  bool can_trap_air() const;
};

std::vector<Key> deck_keys();

/// Refuses whatever can be seen to be wrong without the mesh.
Case read_case(const Entry& deck, Log& log);

}  // namespace sprue::infusion
