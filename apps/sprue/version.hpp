#pragma once

#include <string>

namespace sprue::app {

/// Sprue's version and backend, and then a line for each library that it was built with.
std::string version_text();

}  // namespace sprue::app
