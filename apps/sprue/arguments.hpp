#pragma once

#include <cstdint>
#include <string>

#include "apps/predict/predict.hpp"
#include "apps/solve/solve.hpp"

namespace sprue::app {

struct Arguments {
  enum class Command : std::uint8_t { run, check, solve, predict, info, new_deck, schema, bench, print };

  Command command = Command::print;
  driver::Request request;  ///< for run and check
  std::string mesh;         ///< for info
  driver::NewDeck new_deck;
  predict::Request predict;
  solve::Request solve;
  bool allows_commands = false;  ///< in .geo files
  std::string text;              ///< to print: the help, or the version

  bool needs_device() const { return command < Command::info; }
};

/// A command line that makes no sense is an InputError.
Arguments parse_arguments(int argc, const char* const* argv);

}  // namespace sprue::app
