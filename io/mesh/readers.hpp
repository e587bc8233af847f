#pragma once

// Each reader gives a mesh as its file lists it: in the file's unit, not tidied and not checked.

#include <filesystem>
#include <string>
#include <string_view>

#include "core/base/log.hpp"
#include "core/geometry/measures.hpp"

namespace sprue::io {

/// A solid, a face or an edge of a CAD model, with its exact size.
struct Entity {
  std::string name;
  Extent extent;
};

struct MeshFile {
  HostMesh mesh;
  /// Some elements have more nodes than corners. Only the corners are in the mesh.
  bool has_higher_order = false;
  /// The file tells of volumes, whether or not it holds their cells.
  bool names_a_volume = false;
  /// Of a draft of a STEP file.
  std::vector<Entity> entities = {};
};

/// Gmsh's MSH 2.2 and 4.1, as text or binary. A group answers to its name and its number.
MeshFile read_msh(std::string_view bytes, const std::string& source);

/// Nastran bulk data. The groups are set_N, also under their HyperMesh names, and pid_N.
MeshFile read_nastran(const std::filesystem::path& file, const Place& named_at, Log& log);

/// An Abaqus input file. The groups are its element sets, node sets and surfaces.
MeshFile read_abaqus(const std::filesystem::path& file, const Place& named_at, Log& log);

}  // namespace sprue::io
