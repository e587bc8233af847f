#include "apps/mesher/meshing.hpp"

#include <algorithm>
#include <fstream>

#include <fmt/format.h>

#include "apps/mesher/confinement.hpp"
#include "apps/mesher/session.hpp"
#include "apps/mesher/step.hpp"
#include "core/base/files.hpp"
#include "core/geometry/size_field.hpp"

namespace sprue::mesher {
namespace {

// A draft has about so many cells from end to end of a shell or a solid, and round a circle.
constexpr double draft_cells_on_shell = 40;
constexpr double draft_cells_in_solid = 25;
constexpr double draft_cells_a_turn = 24;
// Coarse facets of a thin, curved wall cut through each other, so a draft that fails is made again, twice as fine.
constexpr int most_drafts = 4;
// However small a fillet is, its curvature makes the cells no smaller than this share of the largest.
constexpr double least_share = 0.125;

void limit_size(double largest) {
  gmsh::option::setNumber("Mesh.MeshSizeMin", std::min(option("Mesh.MeshSizeMin"), largest));
  gmsh::option::setNumber("Mesh.MeshSizeMax", largest);
}

void follow_curvature(double cells_a_turn) {
  gmsh::option::setNumber("Mesh.MeshSizeFromCurvature", cells_a_turn);
  gmsh::option::setNumber("Mesh.MeshSizeMin", least_share * option("Mesh.MeshSizeMax"));
}

void follow_sources(const std::string& file) {
  std::vector<SizeSource> sources = unpack(read_file(file, {}));
  double least = option("Mesh.MeshSizeMin");
  for (const SizeSource& source : sources) least = std::min(least, source.size);
  gmsh::option::setNumber("Mesh.MeshSizeMin", least);
  gmsh::model::mesh::setSizeCallback([field = SizeField(std::move(sources)), largest = option("Mesh.MeshSizeMax")](
                                         int, int, double x, double y, double z) {
    return field.at({x, y, z}, largest);
  });
}

void coarsen(double factor) {
  gmsh::option::setNumber("Mesh.MeshSizeFactor", factor * option("Mesh.MeshSizeFactor"));
  gmsh::option::setNumber("Mesh.FlexibleTransfinite", 1);
}

// A size in the wrong unit would keep Gmsh busy until the memory is gone.
void refuse_hopeless_size(int dimension) {
  const double size = option("Mesh.MeshSizeMax");
  const double most_across = dimension == 3 ? 2e4 : 1e5;
  if (size > 0 && model_size() / size <= most_across) return;
  throw Refusal(
      fmt::format("a cell size of {:.4g} in a part {:.4g} across is beyond the limit of {:.0f} cells from end to end",
                  size, model_size(), most_across),
      "Give a larger size. mesh.parameters are in the file's own unit, and a bare mesh.size is in metres.");
}

std::optional<std::string> generate(int dimension) {
  refuse_hopeless_size(dimension);
  return complaint_from([&] { gmsh::model::mesh::generate(dimension); });
}

std::optional<std::string> generate_draft(const Job& job, int dimension) {
  const double size = model_size() / (dimension == 3 ? draft_cells_in_solid : draft_cells_on_shell);
  for (int draft = 0;; ++draft) {
    limit_size(std::min(std::ldexp(size, -draft), option("Mesh.MeshSizeMax")));
    if (job.is_step) follow_curvature(std::ldexp(draft_cells_a_turn, draft));
    std::optional<std::string> complaint = generate(dimension);
    if (!complaint || dimension == 2 || draft + 1 == most_drafts) return complaint;
    gmsh::model::mesh::clear();
  }
}

void write(const Job& job) {
  gmsh::option::setNumber("Mesh.MshFileVersion", 4.1);
  gmsh::option::setNumber("Mesh.Binary", 1);
  if (const std::optional<std::string> complaint = complaint_from([&] { gmsh::write(job.output); }))
    throw WriteFailure(fmt::format("Gmsh cannot write '{}': {}", job.output, *complaint));
  if (job.is_step && job.is_draft && !(std::ofstream(job.output, std::ios::app) << entity_section() << std::flush))
    throw WriteFailure(fmt::format("'{}' cannot be written", job.output));
}

}  // namespace

void mesh(const Job& job) {
  start_gmsh(job.parameters);
  if (!job.allows_commands) forbid_commands();
  if (const auto complaint = complaint_from([&] { job.is_step ? open_step(job) : gmsh::open(job.geometry); }))
    throw Refusal("Gmsh cannot read it: " + *complaint, "Correct that. Opening the file in Gmsh shows where.");
  const int dimension = gmsh::model::getDimension();
  if (dimension < 2)
    throw Refusal("it has no surface or volume, so there are no cells", "Add the part's surfaces or volumes.");
  if (job.size) limit_size(*job.size);
  if (job.cells_a_turn) follow_curvature(*job.cells_a_turn);
  if (job.sources) follow_sources(*job.sources);
  if (job.coarseness != 1) coarsen(job.coarseness);
  if (const auto complaint = job.is_draft ? generate_draft(job, dimension) : generate(dimension))
    refuse_mesh(job, *complaint);
  write(job);
}

}  // namespace sprue::mesher
