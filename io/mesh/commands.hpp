#pragma once

// A .geo file is a program, and can start others. Only the user can allow that, and never a deck.

#include <cstdlib>
#include <string>
#include <string_view>

#include "core/base/error.hpp"

namespace sprue::io {

inline constexpr const char* allow_commands_variable = "SPRUE_ALLOW_COMMANDS";

inline bool are_commands_allowed() {
  const char* told = std::getenv(allow_commands_variable);
  return told != nullptr && std::string_view(told) == "1";
}

[[noreturn]] inline void refuse_command(const Place& place, const std::string& cause) {
  throw InputError(place, cause, "Remove that. If you trust the file and all that it includes, give --allow-commands.");
}

}  // namespace sprue::io
