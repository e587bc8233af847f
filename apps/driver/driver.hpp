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
  bool restarts = false;  ///< from the checkpoint in that folder, if there is one
};

/// Solves a deck, or makes its study, and writes the results. Nothing is written until all the input has been checked.
/// A restart of a run that has finished returns only whether it converged.
Results run(const Request& request, const std::vector<Physics>& offered, const Communicator& comm, Log& log);

/// Does all that `run` does before it solves, and prints the case in words.
void check(const Request& request, const std::vector<Physics>& offered, const Communicator& comm, Log& log);

/// Prints what a mesh file holds. It needs no device.
void info(const std::filesystem::path& mesh, const Communicator& comm, Log& log);

/// The JSON Schema of a deck.
std::string deck_schema(const std::vector<Physics>& offered);

struct NewDeck {
  std::string physics;
  std::filesystem::path part;
  /// By default the part's name with .yaml, in the working directory.
  std::optional<std::filesystem::path> output = {};
};

/// Writes a first deck for a part, unless that would replace a file. It needs no device.
void new_deck(const NewDeck& request, const std::vector<Physics>& offered, const Communicator& comm, Log& log);

}  // namespace sprue::driver
