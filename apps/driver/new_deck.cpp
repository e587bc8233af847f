#include <fmt/format.h>

#include "apps/driver/driver.hpp"
#include "core/base/files.hpp"
#include "core/base/words.hpp"
#include "core/geometry/listing.hpp"
#include "core/mesh/description.hpp"
#include "io/mesh/sketch.hpp"
#include "physics/common/starter.hpp"

namespace sprue::driver {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_groups_listed = 30;

const Physics& find_starter(const std::string& name, const std::vector<Physics>& offered) {
  std::vector<std::string> names;
  for (const Physics& physics : offered) {
    if (physics.start_deck == nullptr) continue;
    if (physics.name == name) return physics;
    names.push_back(physics.name);
  }
  throw InputError({"sprue new"}, fmt::format("'{}' is not {}", name, words::list(names, "or")),
                   fmt::format("Name one of them, and then the part: sprue new {} part.step", names.front()));
}

// The part's path as the deck must give it. One that leads far up and down again is better left whole.
std::string path_from(const fs::path& deck, const fs::path& part) {
  const std::string relative = fs::proximate(part, fs::absolute(deck).parent_path()).string();
  return as_key(relative.rfind("../../", 0) == 0 ? fs::canonical(part).string() : relative);
}

std::string comment_on_groups(const io::Sketch& sketch, const std::string& name) {
  std::vector<std::array<std::string, 2>> rows;
  for (const Group& group : sketch.mesh.groups)
    if (const Extent extent = extent_of(sketch.mesh, group);
        extent.measure > 0 && (!sketch.is_cad || extent.dimension + 1 >= sketch.mesh.dimension()))
      rows.push_back({group.names.front(), describe(extent)});
  if (rows.empty()) return "";
  std::string text = "\n# The file's own groups, which may be named as they are:\n";
  const bool is_cut = rows.size() > most_groups_listed;
  if (is_cut) rows.resize(most_groups_listed);
  for (const std::string& line : aligned(rows)) text += "#" + line + "\n";
  return is_cut ? text + "#  and more, which 'sprue info " + name + "' lists\n" : text;
}

std::string compose(const Physics& physics, const fs::path& part, const fs::path& deck, Log& log) {
  const io::Sketch sketch = io::sketch_part(part, physics.mesh_needs, log);
  const Starter starter = physics.start_deck(sketch.mesh);
  std::string text = fmt::format(
      "# A first deck for {}, of {}. It runs as it stands, but all in it is a guess.\n"
      "# 'sprue check' shows what the groups hold, and the case in words.\nphysics: {}\n\nmesh:\n  file: {}\n",
      sketch.mesh.source, describe_extent(bounds_of(sketch.mesh.points)), physics.name, path_from(deck, part));
  for (const std::string& key : sketch.keys) text += "  " + key + "\n";
  if (!starter.groups.empty()) text += "  groups:    # by plane, box, face_at, edge_at, solid_at or edge_between\n";
  for (const std::string& group : starter.groups) text += "    " + group + "\n";
  return text + "\n" + starter.text + comment_on_groups(sketch, sketch.mesh.source);
}

}  // namespace

void new_deck(const NewDeck& request, const std::vector<Physics>& offered, const Communicator& comm, Log& log) {
  comm.on_root([&] {
    const Physics& physics = find_starter(request.physics, offered);
    const fs::path deck = request.output.value_or(request.part.stem() += ".yaml");
    if (std::error_code unknown; fs::exists(deck, unknown))
      throw InputError({deck.string()}, "there is such a file already", "Name another with --output, or move it away.");
    write_file(deck, compose(physics, request.part, deck, log));
    log.say(fmt::format("{0} is written. Put in your own values, and then: sprue run {0}", deck.string()));
  });
}

}  // namespace sprue::driver
