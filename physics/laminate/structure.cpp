#include "physics/laminate/structure.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "physics/laminate/material.hpp"

namespace sprue::laminate {
namespace {

Vec3 read_unit_vector(const Entry& entry) {
  if (!(norm(entry.vec3()) > 0))
    throw InputError(entry.place(), "a vector of zeros has no direction", "Give one such as [1, 0, 0].");
  return normalized(entry.vec3());
}

// A point that repeats the one before it is dropped.
std::vector<Vec3> read_path(const Entry& entry) {
  std::vector<Vec3> points;
  for (const std::vector<Entry>& row : entry.rows()) {
    Vec3 point;
    for (int axis = 0; axis < count_of(row); ++axis) point[axis] = row[axis].number();
    if (points.empty() || norm(point - points.back()) > 0) points.push_back(point);
  }
  if (points.size() == 1)
    throw InputError(entry.place(), "all the points of the path are the same", "Give at least two that differ.");
  return points;
}

Direction read_direction(const Entry& entry, const std::filesystem::path& deck_folder) {
  if (!entry.is_table()) return {read_unit_vector(entry)};
  if (entry.given_keys().size() != 1)
    throw InputError(
        entry.place(), "a direction needs exactly one of along, path and file",
        "Write {along: GROUP}, {path: [[x, y, z], ...]}, {file: NAME.csv}, or a vector such as [1, 0, 0].");
  Direction direction;
  if (entry["along"].given()) direction.along = GroupName{entry["along"].text(), entry["along"].place()};
  direction.path = read_path(entry["path"]);
  if (entry["file"].given()) direction.file = (deck_folder / entry["file"].text()).string();
  return direction;
}

const Material& find_material(const Entry& name, const std::vector<Material>& materials) {
  std::vector<std::string> known;
  for (const Material& material : materials) {
    if (material.name == name.text()) return material;
    known.push_back(material.name);
  }
  const std::optional<std::string> meant = words::nearest(name.text(), known);
  throw InputError(name.place(), fmt::format("there is no material '{}'", name.text()),
                   meant           ? fmt::format("Did you mean '{}'?", *meant)
                   : known.empty() ? "Describe it under the top-level key materials."
                                   : fmt::format("Name {}, or add it to materials.", words::list(known, "or")));
}

std::vector<Ply> read_layup(const Entry& preform, const std::vector<Material>& materials) {
  for (const char* key : {"permeability", "porosity", "fibre_fraction", "thickness", "compaction"})
    if (preform[key].given())
      throw InputError(preform[key].place(), fmt::format("the preform has both a layup and its own {}", key),
                       "Remove one of them: a layup takes that from its plies and their materials.");
  std::vector<Ply> plies;
  for (const Entry& ply : preform["layup"].entries())
    plies.push_back({find_material(ply["material"], materials), ply["thickness"].expression(), ply["angle"].number()});
  return plies;
}

Preform read_preform(const Entry& entry, const std::vector<Material>& materials, double dry_compaction,
                     const std::filesystem::path& deck_folder) {
  Preform preform{{entry.name(), entry.place()}};
  preform.is_layup = entry["layup"].given();
  if (preform.is_layup) {
    preform.plies = read_layup(entry, materials);
  } else {
    preform.plies.push_back({read_material(entry, dry_compaction)});
    if (entry["thickness"].given()) preform.plies.front().thickness = entry["thickness"].expression();
  }
  if (entry["layers"].given()) preform.layers = entry["layers"].integer();
  preform.direction = read_direction(entry["direction"], deck_folder);
  if (entry["normal"].given()) preform.normal = read_unit_vector(entry["normal"]);
  return preform;
}

Channel read_channel(const Entry& entry) {
  if (entry["diameter"].given() == entry["gap"].given())
    throw InputError(entry.place(),
                     entry["gap"].given() ? "the channel has both a diameter and a gap"
                                          : "the channel has neither a diameter nor a gap",
                     "Give diameter for a pipe, or gap for the width of a rectangular gap.");
  if (entry["height"].given() && entry["diameter"].given())
    throw InputError(entry["height"].place(), "a pipe has no height", "Remove it, or give gap in place of diameter.");
  const auto size = [&](const char* key) { return entry[key].number_if_given().value_or(0); };
  return {{entry.name(), entry.place()}, size("diameter"), size("gap"), size("height"), read_path(entry["path"])};
}

std::optional<Bag> settle_bag(const Entry& entry, Bag bag, const std::vector<Preform>& preforms, Log& log) {
  std::vector<const Material*> soft;
  for (const Preform& preform : preforms)
    for (const Ply& ply : preform.plies)
      if (ply.material.compaction) soft.push_back(&ply.material);
  if (soft.empty() && !entry.given()) return {};
  if (bag.dry_compaction <= 0)
    throw InputError(entry["pressure"].place(),
                     fmt::format("the pressure on the bag, {}, is not above that of the air under it, {}",
                                 words::pressure(bag.pressure), words::pressure(bag.pressure - bag.dry_compaction)),
                     "Pressures are absolute. Lower cavity_pressure to that of the vacuum, or raise bag.pressure.");
  if (soft.empty())
    log.warn(to_string(entry.place()) + " changes nothing: no fabric has compaction, so all are rigid.");
  for (const Material* material : soft) check_reach_of_tables(*material, bag.dry_compaction, log);
  if (!entry.given()) bag.place = soft.front()->where("compaction");
  return bag;
}

}  // namespace

bool Preform::needs_direction() const {
  return std::any_of(plies.begin(), plies.end(),
                     [](const Ply& ply) { return ply.material.principal()[0] != ply.material.principal()[1]; });
}

int Structure::layer_count() const {
  int asked = 0;
  int plies = 0;
  for (const Preform& preform : preforms) {
    asked = std::max(asked, preform.layers * count_of(preform.plies));
    plies = std::max(plies, count_of(preform.plies));
  }
  return asked == 0 ? 0 : std::max(asked, plies);
}

Structure read_structure(const Entry& deck, double air_pressure, Log& log) {
  const double outside = deck["bag"]["pressure"].number();
  const Bag bag{deck["bag"].place(), outside, outside - air_pressure};
  const std::filesystem::path deck_folder = std::filesystem::path(deck.place().file).parent_path();

  std::vector<Material> materials;
  for (const Entry& entry : deck["materials"].entries()) materials.push_back(read_material(entry, bag.dry_compaction));
  Structure structure;
  for (const Entry& entry : deck["preforms"].entries())
    structure.preforms.push_back(read_preform(entry, materials, bag.dry_compaction, deck_folder));
  for (const Entry& entry : deck["channels"].entries()) structure.channels.push_back(read_channel(entry));
  structure.bag = settle_bag(deck["bag"], bag, structure.preforms, log);
  structure.clamp_direction = read_unit_vector(deck["clamp_direction"]);
  return structure;
}

}  // namespace sprue::laminate
