#include <algorithm>

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "physics/laminate/curve.hpp"
#include "physics/laminate/structure.hpp"

namespace sprue::laminate {
namespace {

std::string describe(const Expression& value, std::string (*in_words)(double)) {
  return value.is_constant() ? in_words(value({})) : "by a formula";
}

std::string describe(const Direction& direction) {
  if (direction.along) return "the lines of " + direction.along->name;
  if (!direction.path.empty()) return "a path of " + words::count(count_of(direction.path), "point");
  if (!direction.file.empty()) return "the directions in " + direction.file;
  return fmt::format("({}, {}, {})", words::number(direction.fixed.x), words::number(direction.fixed.y),
                     words::number(direction.fixed.z));
}

// `along` follows the permeabilities, if there are several.
std::string describe(const Ply& ply, const std::string& along) {
  const Material& material = ply.material;
  std::vector<std::string> values(material.permeability.size());
  std::transform(material.permeability.begin(), material.permeability.end(), values.begin(), words::number);
  std::string line = fmt::format("permeability {} m²{}; porosity {}", words::list(values),
                                 values.size() > 1 ? along : "", describe(material.porosity, words::number));
  if (ply.thickness) line += "; thickness " + describe(*ply.thickness, words::length);
  if (material.compaction)
    line += "; pressed dry to a fibre fraction of " + words::number(material.compaction->dry_fraction);
  return line + ".";
}

void add_lines(const Preform& preform, std::vector<std::string>& lines) {
  const std::string start = "Preform " + preform.group.name + ": ";
  if (!preform.is_layup) {
    lines.push_back(start + describe(preform.plies.front(), ", the first along " + describe(preform.direction)));
    return;
  }
  lines.push_back(start + words::count(count_of(preform.plies), "ply", "plies") + " from the mould up" +
                  (preform.needs_direction() ? ", with angles from " + describe(preform.direction) : "") + ".");
  for (const Ply& ply : preform.plies)
    lines.push_back("  " + ply.material.name + ": " +
                    describe(ply, ", the first at " + words::number(ply.angle * 180 / pi) + "°"));
}

std::string describe(const Channel& channel) {
  std::string line = "Channel " + channel.name.name + ": ";
  if (channel.diameter > 0)
    line += "a pipe of " + words::length(channel.diameter) + " bore";
  else
    line += fmt::format("a gap {} wide and {}", words::length(channel.width),
                        channel.height > 0 ? words::length(channel.height) + " high" : "as high as the laminate");
  if (!channel.path.empty()) line += ", along a path of " + words::length(length_of(channel.path));
  return line + ".";
}

}  // namespace

std::vector<std::string> describe_structure(const Structure& structure) {
  std::vector<std::string> lines;
  for (const Preform& preform : structure.preforms) add_lines(preform, lines);
  if (structure.layer_count() > 0)
    lines.push_back("The thickness is resolved in " + words::count(structure.layer_count(), "solid cell") + ".");
  for (const Channel& channel : structure.channels) lines.push_back(describe(channel));
  if (structure.bag)
    lines.push_back(fmt::format("The bag has {} outside it, and presses on the dry fabric with {}.",
                                words::pressure(structure.bag->pressure),
                                words::pressure(structure.bag->dry_compaction)));
  return lines;
}

}  // namespace sprue::laminate
