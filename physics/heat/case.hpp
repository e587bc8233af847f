#pragma once

// A deck of `physics: heat`, in SI.

#include <optional>
#include <vector>

#include "core/base/log.hpp"
#include "core/input/entry.hpp"
#include "core/mesh/labels.hpp"
#include "linalg/solver/settings.hpp"
#include "physics/common/controls.hpp"
#include "physics/common/thermal.hpp"

namespace sprue::heat {

struct Region {
  GroupName group;
  ThermalMaterial material;
  Vec3 velocity = {};
  Expression source = {};  ///< W/m^3
};

struct Contact {
  GroupName group;
  double coefficient = 0;  ///< W/(m^2 K)
};

/// An outlet is an insulated boundary that material leaves through.
struct Boundary {
  GroupName group;
  ThermalCondition condition = {};
  bool is_outlet = false;
};

struct Case {
  std::vector<Region> regions;
  std::vector<Contact> contacts;
  std::vector<Boundary> boundaries;
  std::optional<TimeSpan> time;
  Expression initial_temperature;  ///< K, of a transient run
  std::vector<Probe> probes;
  IterationLimits limits{1e-6, 500};
  linalg::Settings linear{linalg::Settings::Preconditioner::amg, 0.03, 200};
  Place place;  ///< of the deck

  LabelledGroups groups() const;
  bool has_motion() const;
};

std::vector<Key> deck_keys();
Case read_case(const Entry& deck, Log& log);

}  // namespace sprue::heat
