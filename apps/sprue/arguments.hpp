#pragma once

#include <cstdint>
#include <string>

#include "apps/driver/driver.hpp"

namespace sprue::app {

struct Arguments {
  enum class Command : std::uint8_t { run, check, info, new_deck, print };

  Command command = Command::print;
  driver::Request request;  ///< for run and check
  std::string mesh;         ///< for info
  driver::NewDeck new_deck;
  std::string text;  ///< to print: the help, or the version
};

/// A command line that makes no sense is an InputError.
Arguments parse_arguments(int argc, const char* const* argv);

}  // namespace sprue::app
