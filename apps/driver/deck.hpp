#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/base/communicator.hpp"
#include "physics/common/physics.hpp"

namespace sprue::driver {

/// All that a deck of this physics may hold.
Key deck_key(const Physics& physics, const std::vector<Physics>& offered);

/// A deck, with its `--set` values applied, checked against the keys of the physics that it names.
class Deck {
 public:
  /// Collective. The root reads the file and shares it.
  Deck(const std::filesystem::path& file, const std::vector<std::string>& overrides,
       const std::vector<Physics>& offered, const Communicator& comm);
  /// One that is in memory, such as a design of a study.
  Deck(Section section, const std::vector<Physics>& offered);
  Deck(const Deck&) = delete;
  Deck& operator=(const Deck&) = delete;

  const Physics& physics() const { return physics_; }
  const Key& key() const { return key_; }
  const Entry& root() const { return root_; }

 private:
  Section section_;
  Physics physics_;
  Key key_;
  Entry root_;
};

}  // namespace sprue::driver
