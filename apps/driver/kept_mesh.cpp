#include "apps/driver/kept_mesh.hpp"

#include <fmt/format.h>

#include "io/deck/deck.hpp"

namespace sprue::driver {

HostMesh KeptMesh::load(const Entry& mesh, const std::filesystem::path& folder, const MeshNeeds& needs, Log& log) {
  std::string request = io::deck_text(mesh.as_written());
  if (io::follows_spots(mesh))
    for (const auto& [centre, radius, snaps] : needs.spots)
      request += fmt::format(" {} {} {} {} {}", centre.x, centre.y, centre.z, radius, snaps);
  if (request != request_) {
    Log quiet;
    mesh_ = io::load_mesh(mesh, folder, needs, quiet);
    warnings_ = quiet.warnings();
    request_ = std::move(request);
  }
  for (const std::string& warning : warnings_) log.warn(warning);
  return mesh_;
}

}  // namespace sprue::driver
