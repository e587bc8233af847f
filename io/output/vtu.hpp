#pragma once

// VTK's XML files for unstructured grids, with raw binary data appended.

#include <filesystem>
#include <string>
#include <vector>

#include "core/partition/part.hpp"
#include "core/results/results.hpp"

namespace sprue::io {

/// The cells that `part` owns, which may be none, with the nodes that they use and the fields at those.
void write_vtu(const std::filesystem::path& path, const Part& part, const std::vector<NodeField>& fields);

/// The file that joins `pieces`, which are named relative to it. Only the names of the fields are used.
void write_pvtu(const std::filesystem::path& path, const std::vector<std::string>& pieces,
                const std::vector<NodeField>& fields);

}  // namespace sprue::io
