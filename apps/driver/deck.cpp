#include "apps/driver/deck.hpp"

#include <algorithm>

#include "apps/study/keys.hpp"
#include "core/base/files.hpp"
#include "core/base/words.hpp"
#include "io/deck/deck.hpp"
#include "io/mesh/load.hpp"
#include "io/output/options.hpp"

namespace sprue::driver {
namespace {

Section read_section(const std::filesystem::path& file, const std::vector<std::string>& overrides,
                     const Communicator& comm) {
  std::string bytes;
  comm.on_root([&] { bytes = read_file_up_to(file, {}, io::most_bytes_of_deck); });
  Section section = io::parse_deck(comm.broadcast(std::move(bytes)), file.string());
  for (const std::string& assignment : overrides) io::apply_override(section, assignment);
  return section;
}

Key physics_key(const std::vector<Physics>& offered) {
  std::vector<std::string> names(offered.size());
  std::transform(offered.begin(), offered.end(), names.begin(), [](const Physics& physics) { return physics.name; });
  return key::choice("physics", names, "It says what to solve: " + words::list(names, "or") + ".").required();
}

Key checkpoint_key() {
  return key::table(
      "checkpoint", "What --restart goes on from.",
      {key::quantity("every", dim::time, "The wall time between checkpoints.").defaults_to("10 min").above(0)});
}

Physics named_physics(const Section& deck, const std::vector<Physics>& offered) {
  const Key key = physics_key(offered);
  const Section* given = deck.find("physics");
  if (given == nullptr) {
    const auto slip = std::find_if(deck.children.begin(), deck.children.end(), [](const Section& child) {
      return words::nearest(child.name, {"physics"}).has_value();
    });
    if (slip != deck.children.end()) throw InputError(slip->place, "this key is not known", "Did you mean 'physics'?");
    throw InputError({deck.place.file}, "the deck does not say what to solve",
                     "Begin it with a line such as 'physics: " + offered.front().name + "'.");
  }
  const std::string name = Entry::checked(*given, key).text();
  return *std::find_if(offered.begin(), offered.end(), [&](const Physics& physics) { return physics.name == name; });
}

}  // namespace

Key deck_key(const Physics& physics, const std::vector<Physics>& offered) {
  std::vector<Key> keys{physics_key(offered)};
  if (physics.has_mesh()) keys.push_back(io::mesh_key());
  keys.insert(keys.end(), physics.keys.begin(), physics.keys.end());
  keys.insert(keys.end(), {io::output_key(), checkpoint_key(), study::study_key()});
  return key::table("deck", "One case.", keys);
}

Deck::Deck(const std::filesystem::path& file, const std::vector<std::string>& overrides,
           const std::vector<Physics>& offered, const Communicator& comm)
    : Deck(read_section(file, overrides, comm), offered) {}

Deck::Deck(Section section, const std::vector<Physics>& offered)
    : section_(std::move(section)),
      physics_(named_physics(section_, offered)),
      key_(deck_key(physics_, offered)),
      root_(Entry::checked(section_, key_)) {}

}  // namespace sprue::driver
