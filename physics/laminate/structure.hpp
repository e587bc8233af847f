#pragma once

// What a deck says of the part itself, in SI.

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/base/log.hpp"
#include "core/input/entry.hpp"
#include "core/mesh/host_mesh.hpp"

namespace sprue::laminate {

/// The name of the preform that takes every cell that no other has.
inline constexpr const char* default_preform = "default";

struct Preform {
  GroupName group;
  std::vector<double> permeability;  ///< one value, or two or three principal ones, m^2
  Expression porosity;
  std::optional<Expression> thickness = {};  ///< m; shells only
  Vec3 direction = {1, 0, 0};                ///< of K1; a unit vector
  std::optional<Vec3> normal = {};           ///< of K3; a unit vector; solids only

  /// K1, K2 and K3. A value that is not given is the one before it.
  std::array<double, 3> principal() const;
  Vec3 normal_or_z() const { return normal.value_or(Vec3{0, 0, 1}); }
  /// Where one of its keys stands, for messages.
  Place where(const std::string& key) const;
};

struct Structure {
  std::vector<Preform> preforms;
};

/// Top-level keys.
std::vector<Key> structure_keys();
/// `air_pressure` is that in the dry fabric, Pa.
Structure read_structure(const Entry& deck, double air_pressure, Log& log);
/// In words, a line each.
std::vector<std::string> describe_structure(const Structure& structure);

}  // namespace sprue::laminate
