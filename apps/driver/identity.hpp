#pragma once

// What tells a run from all others, so that none goes on from another's checkpoint.

#include <filesystem>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "apps/driver/deck.hpp"
#include "core/partition/part.hpp"

namespace sprue::driver {

/// All that a deck asks for, whatever its comments, its layout and the order of its keys.
struct Identity {
  struct Value {
    std::string key;
    std::string text;  ///< as written; for a file, the digest of what it holds
    bool is_file = false;

    auto members() { return std::tie(key, text, is_file); }
  };

  std::vector<Value> values;
  std::string mesh;

  auto members() { return std::tie(values, mesh); }
  std::string digest() const;
  /// A clause on the first way in which an earlier run's differs.
  std::optional<std::string> difference_from(const Identity& earlier) const;
};

/// Collective. `folder` is the deck's.
Identity identity_of(const Deck& deck, const std::filesystem::path& folder, std::string mesh_digest,
                     const Communicator& comm);

std::string digest_of(const HostMesh& mesh);

/// What a checkpoint's hints depend on: this very program, and this rank's part of the mesh, which may be null.
std::string footing_of(const Part* part);

}  // namespace sprue::driver
