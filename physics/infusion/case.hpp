#pragma once

// An infusion as the deck describes it, in SI. Pressures are absolute.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/log.hpp"
#include "core/input/entry.hpp"
#include "core/mesh/host_mesh.hpp"
#include "linalg/solver/settings.hpp"
#include "physics/laminate/structure.hpp"

namespace sprue::infusion {

struct Ball {
  Vec3 centre;
  double radius = 0;
};

/// The nodes of a gate or a vent: those in a ball, or else those of the group of its name.
struct Site {
  GroupName name;
  std::optional<Ball> ball = {};
};

/// When a gate opens or closes: at a time, or else when a sensor is wet.
struct Trigger {
  std::optional<double> time = {};
  Index sensor = none;
};

struct Gate {
  Site site;
  std::optional<double> pressure = {};   ///< held; with a flow rate, the pump's limit
  std::optional<double> flow_rate = {};  ///< m^3/s
  std::optional<Trigger> open = {};      ///< without it, open from the start
  std::optional<Trigger> close = {};
};

struct Sensor {
  std::string name;
  Vec3 position;
  Place place = {};
};

/// How the wet set of a step is found.
enum class Front : std::uint8_t {
  spill,  ///< predicted by pouring each overflow into the dry neighbours
  layer,  ///< grown by one layer of nodes a solve: the published method, kept as the baseline
};

struct Case {
  double viscosity = 0;  ///< Pa s
  laminate::Structure structure;
  std::vector<Gate> gates;
  std::vector<Site> vents;
  double cavity_pressure = 0;
  std::optional<double> history_step;  ///< s
  Place history_step_place;
  std::optional<double> end_time;  ///< s
  std::vector<Sensor> sensors;
  Front front = Front::spill;
  linalg::Settings solver;
};

std::vector<Key> deck_keys();

/// Refuses whatever can be seen to be wrong without the mesh.
Case read_case(const Entry& deck, Log& log);

}  // namespace sprue::infusion
