#pragma once

#include <cstdint>
#include <string>

#include "apps/driver/driver.hpp"

namespace sprue::app {

struct Arguments {
  enum class Command : std::uint8_t { run, check, info, print };

  Command command = Command::print;
  driver::Request request;  ///< for run and check
  std::string mesh;         ///< for info
  std::string text;         ///< to print: the help, or the version
};

/// A command line that makes no sense is an InputError.
Arguments parse_arguments(int argc, const char* const* argv);

}  // namespace sprue::app
