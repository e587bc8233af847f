#include "io/mesh/sketch.hpp"

#include <fmt/format.h>

#include "core/mesh/merge.hpp"
#include "core/mesh/survey.hpp"
#include "core/mesh/tidy.hpp"
#include "io/mesh/formats.hpp"

namespace sprue::io {
namespace {

HostMesh tidy_mesh(const MeshRequest& request, Log& log) {
  MeshFile file = read_mesh(request, log);
  require_cells(file);
  tidy(file.mesh);
  return std::move(file.mesh);
}

// CAD systems leave gaps of about this much between faces that should meet. A power of ten, in m.
double merge_distance(const HostMesh& mesh) {
  return std::pow(10, std::floor(std::log10(5e-5 * bounds_of(mesh.points).longest_side())));
}

}  // namespace

Sketch sketch_part(const std::filesystem::path& file, const MeshNeeds& needs, Log& log) {
  MeshRequest request{file};
  request.is_draft = format_of(file, {}) == Format::step;
  request.fills_closed_skin = needs.fills_closed_skins;
  Sketch sketch{tidy_mesh(request, log), request.is_draft};
  if (!sketch.is_cad) {
    const double longest = bounds_of(sketch.mesh.points).longest_side();
    const bool is_in_mm = longest > 1 && is_implausible_size(longest, false);
    sketch.keys.push_back(
        fmt::format("unit: {}    # of the file's coordinates: a guess from their size", is_in_mm ? "mm" : "m"));
    for (Vec3& point : sketch.mesh.points) point = (is_in_mm ? 1e-3 : 1) * point;
  }
  if (const Survey found = survey(sketch.mesh); found.fault || (sketch.is_cad && found.pieces.size() > 1)) {
    request.merge = merge_distance(sketch.mesh);
    if (sketch.is_cad) sketch.mesh = tidy_mesh(request, log);
    merge_nodes(sketch.mesh, *request.merge, {sketch.mesh.source});
    tidy(sketch.mesh);
    if (const std::optional<Fault> fault = survey(sketch.mesh).fault; fault && !sketch.is_cad)
      throw InputError({sketch.mesh.source}, fault->cause, fault->fix);
    sketch.keys.push_back(fmt::format("merge: {:g} mm    # joins the pieces where they touch", 1e3 * *request.merge));
  }
  if (sketch.is_cad)
    sketch.keys.emplace_back("# size: {default: 2 mm}    # and for any group; by default, from the part's gaps");
  return sketch;
}

}  // namespace sprue::io
