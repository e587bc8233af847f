#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/mesh/load.hpp"

namespace sprue::driver {

/// The last mesh that was loaded, for the next run of a study that asks for the same.
class KeptMesh {
 public:
  /// As `io::load_mesh`, whose warnings it gives each time.
  HostMesh load(const Entry& mesh, const std::filesystem::path& folder, const MeshNeeds& needs, Log& log);

 private:
  std::string request_;
  HostMesh mesh_;
  std::vector<std::string> warnings_;
};

}  // namespace sprue::driver
