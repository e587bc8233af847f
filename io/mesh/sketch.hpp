#pragma once

#include <filesystem>

#include "core/base/log.hpp"
#include "core/geometry/needs.hpp"
#include "core/mesh/host_mesh.hpp"

namespace sprue::io {

/// A first look at a part, for a new deck.
struct Sketch {
  HostMesh mesh;  ///< coarse, if Gmsh has to make it
  bool is_cad = false;
  /// Lines of YAML, with comments: the keys of `mesh` that the part needs besides its file and groups.
  std::vector<std::string> keys = {};
};

/// It guesses the unit, and joins what touches.
Sketch sketch_part(const std::filesystem::path& file, const MeshNeeds& needs, Log& log);

}  // namespace sprue::io
