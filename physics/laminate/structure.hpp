#pragma once

// What a deck says of the part itself, in SI.

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/base/log.hpp"
#include "core/input/entry.hpp"
#include "core/mesh/host_mesh.hpp"
#include "physics/laminate/table.hpp"

namespace sprue::laminate {

/// The name of the preform that takes every cell that no other has.
inline constexpr const char* default_preform = "default";
inline constexpr int most_plies = 1000;

/// How a material gives way under a bag.
struct CompactionTables {
  std::vector<TableRow> fraction;          ///< of fibre, against the compaction pressure in Pa
  std::vector<TableRow> log_permeability;  ///< of K1 in m^2, against the fraction; without rows, Kozeny and Carman
  double dry_fraction = 0;                 ///< before the resin comes
};

/// An entry of `materials`, or what a preform without a layup says of its own fabric.
struct Material {
  std::string name;
  Place place;
  std::vector<double> permeability;  ///< one value, or two or three principal ones, m^2
  Expression porosity = {};
  bool is_given_by_fibre = false;  ///< whether the deck has `fibre_fraction`, for messages
  std::optional<CompactionTables> compaction = {};

  /// K1, K2 and K3. A value that is not given is the one before it.
  std::array<double, 3> principal() const;
  /// Where one of its keys stands, for messages.
  Place where(const std::string& key) const { return place_within(place, key); }
};

struct Ply {
  Material material;
  std::optional<Expression> thickness = {};  ///< m; shells only. In a layup it is a constant.
  double angle = 0;                          ///< from the preform's direction to K1, anticlockwise about the up normal
};

/// The direction that plies' angles count from. It is `fixed` unless one of the others is given.
struct Direction {
  Vec3 fixed = {1, 0, 0};  ///< a unit vector
  std::optional<GroupName> along = {};
  std::vector<Vec3> path = {};
  std::string file = {};  ///< as it can be opened from the working directory

  bool follows_curve() const { return along || !path.empty(); }
  bool is_fixed() const { return !follows_curve() && file.empty(); }
};

struct Preform {
  GroupName group;
  std::vector<Ply> plies = {};  ///< from the mould up; a preform without a layup has one
  bool is_layup = false;
  int layers = 0;  ///< solid cells through each ply, if it asks for any
  Direction direction = {};
  std::optional<Vec3> normal = {};  ///< a unit vector: that of K3 in a solid, and the up side of a shell

  Vec3 normal_or_z() const { return normal.value_or(Vec3{0, 0, 1}); }
  /// Whether K1 and K2 differ in any ply.
  bool needs_direction() const;
  /// Where one of its keys stands, for messages.
  Place where(const std::string& key) const { return place_within(group.place, key); }
};

/// A pipe, or a rectangular gap, along edges of the mesh. Lengths are in m.
struct Channel {
  GroupName name;
  double diameter = 0;          ///< of a pipe; 0 for a gap
  double width = 0;             ///< of a gap
  double height = 0;            ///< of a gap; 0 for the laminate's thickness
  std::vector<Vec3> path = {};  ///< empty if it lies on the group of its name

  /// The group that holds its lines. For a path, `prepare` adds it.
  GroupName lines() const { return path.empty() ? name : GroupName{"the path of " + name.name, name.place}; }
};

struct Bag {
  Place place;
  double pressure = 0;        ///< outside it, Pa
  double dry_compaction = 0;  ///< that, less the air's in the dry fabric, Pa
};

struct Structure {
  std::vector<Preform> preforms;
  std::vector<Channel> channels = {};
  /// If the deck has `bag`, or a ply has `compaction`.
  std::optional<Bag> bag = {};
  Vec3 clamp_direction = {0, 0, 1};  ///< a unit vector

  /// The solid cells through the thickness, the same all over; 0 if the mesh stays as it is.
  int layer_count() const;
};

/// Top-level keys.
std::vector<Key> structure_keys();
/// `air_pressure` is that in the dry fabric, Pa.
Structure read_structure(const Entry& deck, double air_pressure, Log& log);
/// In words, a line each.
std::vector<std::string> describe_structure(const Structure& structure);

}  // namespace sprue::laminate
