#pragma once

#include <filesystem>
#include <string>

#include "core/base/log.hpp"
#include "core/input/entry.hpp"
#include "core/mesh/host_mesh.hpp"

namespace sprue::io {

/// The deck's `mesh` key.
Key mesh_key();

/// The mesh that a deck's `mesh` asks for: in metres, merged, tidied and checked, and not yet refined.
/// Paths are relative to `folder`. A `refine` that no machine could hold is refused here.
HostMesh load_mesh(const Entry& mesh, const std::filesystem::path& folder, Log& log);

/// What `sprue info` prints: groups, size, separate pieces, unmerged nodes and the worst cells. Faults that
/// `load_mesh` would refuse are described here instead, as far as the file can be read.
std::string describe_mesh_file(const std::filesystem::path& file, Log& log);

}  // namespace sprue::io
