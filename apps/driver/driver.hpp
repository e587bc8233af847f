#pragma once

// The program's commands, as a library. All are collective, and the device must have been started.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/base/communicator.hpp"
#include "physics/common/physics.hpp"

namespace sprue::driver {

struct Request {
  std::filesystem::path deck;
  std::vector<std::string> overrides = {};  ///< each KEY.PATH=VALUE
  /// By default the deck's name plus .out, in the working directory.
  std::optional<std::filesystem::path> output = {};
};

/// Solves a deck, or makes its study, and writes the results. The output folder is not touched until all the input has
/// been checked.
Results run(const Request& request, const std::vector<Physics>& offered, const Communicator& comm, Log& log);

/// Does all that `run` does before it solves, and prints the case in words.
void check(const Request& request, const std::vector<Physics>& offered, const Communicator& comm, Log& log);

/// Prints what a mesh file holds. It needs no device.
void info(const std::filesystem::path& mesh, const Communicator& comm, Log& log);

struct NewDeck {
  std::string physics;
  std::filesystem::path part;
  /// By default the part's name with .yaml, in the working directory.
  std::optional<std::filesystem::path> output = {};
};

/// Writes a first deck for a part, unless that would replace a file. It needs no device.
void new_deck(const NewDeck& request, const std::vector<Physics>& offered, const Communicator& comm, Log& log);

}  // namespace sprue::driver
