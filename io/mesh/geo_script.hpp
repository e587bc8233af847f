#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "core/base/error.hpp"

namespace sprue::io {

/// What can be told of a Gmsh script, and of those that it includes, without running it.
struct GeoScript {
  /// The bytes of the script, and then of each file that it reads.
  std::vector<std::string> contents;
  /// Whether its mesh follows from those alone. It does not if the script computes a file's name or asks the system.
  bool is_self_contained = true;
  /// The names that take a value from outside: those of DefineConstant and Exists.
  std::set<std::string> parameters = {};
  /// The names that it sets with an equals sign, whatever value they had.
  std::set<std::string> assigned = {};
  std::set<std::string> mentioned = {};
};

/// Refuses a statement that starts a command, unless those are allowed.
GeoScript scan_geo(const std::filesystem::path& file, const Place& named_at);

/// Refuses a parameter whose value the script would not use.
void check_parameter(const GeoScript& script, const std::string& source, const std::string& name, const Place& place);

}  // namespace sprue::io
