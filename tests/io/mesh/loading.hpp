#pragma once

#include <string>

#include "core/geometry/needs.hpp"
#include "core/mesh/host_mesh.hpp"
#include "tests/support/support.hpp"

namespace sprue::test {

/// Loads meshes as a deck would, from files in a scratch folder.
class Loading : public testing::Test {
 protected:
  /// `keys` is what stands under `mesh`, as YAML on one line.
  HostMesh load(const std::string& keys);
  /// Writes a file, and loads it with any `more` keys.
  HostMesh load_file(const std::string& name, const std::string& bytes, const std::string& more = "");
  testing::AssertionResult refuses(const std::string& name, const std::string& bytes,
                                   const std::vector<std::string>& phrases);
  testing::AssertionResult refuses_keys(const std::string& keys, const std::vector<std::string>& phrases);

  ScratchFolder folder;
  MeshNeeds needs;
  std::string said;  ///< what the latest load printed
};

/// "2 triangles".
std::string members(const HostMesh& mesh, const std::string& group);

/// Holds if the node with this tag, the first such, is at `expected`.
testing::AssertionResult has_node(const HostMesh& mesh, GlobalIndex tag, const Vec3& expected);

/// `text` with every `from` replaced.
std::string replaced(std::string text, const std::string& from, const std::string& to);

}  // namespace sprue::test
