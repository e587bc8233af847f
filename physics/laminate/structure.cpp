#include "physics/laminate/structure.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/words.hpp"

namespace sprue::laminate {
namespace {

Key preform() {
  return key::table(
      "preform", "The fabric on a group of cells, or as default on all the others.",
      {key::quantities("permeability", dim::area, 1, 3, "One value, or the principal values K1, K2 and K3.")
           .required()
           .at_least(1e-30)
           .at_most(1)
           .advising("A bare number is in m^2, and fabrics are near 1e-10. For darcy, write the unit: 50 darcy."),
       key::quantities("direction", dim::number, 2, 3, "The direction of K1, projected onto each shell cell.")
           .defaults_to("1, 0, 0"),
       key::quantities("normal", dim::number, 3, 3, "The direction of K3, in a solid; z by default."),
       key::expression("porosity", dim::number, "The open share of the volume.")
           .required()
           .above(0)
           .at_most(1)
           .advising("Give the open share of the volume as a fraction: 0.45 for 45 %."),
       key::expression("thickness", dim::length, "The thickness of a shell.").at_least(1e-12).at_most(1e6)});
}

Vec3 read_direction(const Entry& entry) {
  if (!(norm(entry.vec3()) > 0))
    throw InputError(entry.place(), "a vector of zeros has no direction", "Give one such as [1, 0, 0].");
  return normalized(entry.vec3());
}

Preform read_preform(const Entry& entry) {
  Preform preform{{entry.name(), entry.place()}, entry["permeability"].numbers(), entry["porosity"].expression()};
  if (entry["thickness"].given()) preform.thickness = entry["thickness"].expression();
  preform.direction = read_direction(entry["direction"]);
  if (entry["normal"].given()) preform.normal = read_direction(entry["normal"]);
  return preform;
}

std::string describe(const Expression& value, std::string (*in_words)(double)) {
  return value.is_constant() ? in_words(value({})) : "by a formula";
}

std::string describe(const Vec3& direction) {
  return fmt::format("({}, {}, {})", words::number(direction.x), words::number(direction.y),
                     words::number(direction.z));
}

std::string describe(const Preform& preform) {
  std::vector<std::string> values(preform.permeability.size());
  std::transform(preform.permeability.begin(), preform.permeability.end(), values.begin(), words::number);
  std::string line = fmt::format("Preform {}: permeability {} m²", preform.group.name, words::list(values));
  if (values.size() > 1) line += ", the first along " + describe(preform.direction);
  line += "; porosity " + describe(preform.porosity, words::number);
  if (preform.thickness) line += "; thickness " + describe(*preform.thickness, words::length);
  return line + ".";
}

}  // namespace

std::array<double, 3> Preform::principal() const {
  return {permeability.front(), permeability[std::min<std::size_t>(1, permeability.size() - 1)], permeability.back()};
}

Place Preform::where(const std::string& key) const {
  return {group.place.file, group.place.line, group.place.key + "." + key};
}

std::vector<Key> structure_keys() {
  return {key::named("preforms", "The fabrics, by the group that each lies on.", preform()).required()};
}

Structure read_structure(const Entry& deck, double /*air_pressure*/, Log& /*log*/) {
  Structure structure;
  for (const Entry& entry : deck["preforms"].entries()) structure.preforms.push_back(read_preform(entry));
  return structure;
}

std::vector<std::string> describe_structure(const Structure& structure) {
  std::vector<std::string> lines;
  lines.reserve(structure.preforms.size());
  for (const Preform& preform : structure.preforms) lines.push_back(describe(preform));
  return lines;
}

}  // namespace sprue::laminate
