#pragma once

// Gmsh runs in a program of its own, sprue-mesher. So Sprue starts without loading it, and outlives its crashes.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace sprue::io {

/// $SPRUE_MESHER, or else sprue-mesher beside the running program. Nothing, if that cannot be run.
std::optional<std::filesystem::path> find_mesher();

/// The MSH bytes that `mesher` makes of `geometry`, with any packed size `sources`. If Gmsh refuses it or crashes on
/// it, that is an InputError.
std::string run_mesher(const std::filesystem::path& mesher, const std::filesystem::path& geometry,
                       const std::vector<std::string>& options, const std::string& sources);

}  // namespace sprue::io
