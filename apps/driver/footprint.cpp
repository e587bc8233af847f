#include "apps/driver/footprint.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "apps/driver/team.hpp"
#include "core/base/machine.hpp"
#include "core/base/words.hpp"
#include "core/device/session.hpp"

namespace sprue::driver {
namespace {

// The estimate is trusted to this share of itself.
constexpr double doubt = 0.2;
// Reading, checking and cutting a whole mesh, for each corner of each cell.
constexpr double read_bytes_a_corner = 70;
// The first of several ranks also gathers the surface for the report's page, which is thinned beyond some size.
constexpr double page_bytes_a_node = 160;
constexpr double most_page_bytes = 70e6;
// The code and the buffers that even a small run brings in.
constexpr double least_bytes = 9e6;
// CUDA loads each kernel into the host's memory too, when it is first launched.
constexpr double kernel_bytes = 60e6;
// The corners of all of a rank's cells are counted in an Index.
constexpr double most_corners_a_rank = 2e9;

// The worst-off memory of some rank.
struct Squeeze {
  double needed = 0;
  double there = 1;
  bool is_gpu = false;

  bool operator<(const Squeeze& other) const { return needed / there > other.needed / other.there; }
};

// The layers of ghost cells round a part, as a share of its own.
double ghost_share(const MeshSize& size, double share) {
  return (1 - share) * (size.dimension == 2 ? 6 : 9) / std::pow(1 + share * size.cells, 1.0 / size.dimension);
}

}  // namespace

Footprint footprint_of(const Cost& cost, const MeshSize& read, const MeshSize& solved, const Burden& burden) {
  const double share = burden.share * (1 + ghost_share(solved, burden.share));
  const double arrays = share * cost.device_bytes;
  const double all_used = cost.luxury ? share * cost.luxury->bytes : 0;
  const double solving =
      share * cost.host_bytes + (burden.has_gpu ? kernel_bytes : all_used + cost.used_share * (arrays - all_used));
  const double page = (1 - burden.share) * std::min(page_bytes_a_node * solved.nodes, most_page_bytes);
  return {least_bytes + (burden.reads_mesh ? std::max(solving + page, read_bytes_a_corner * read.corners) : solving),
          burden.has_gpu ? arrays : 0};
}

void refuse_what_cannot_fit(const Model& model, const HostMesh& mesh, const Refinement& refinement,
                            const Communicator& comm, Log& log) {
  const MeshSize read = comm.gather_each(comm.is_root() ? MeshSize::of(mesh) : MeshSize()).front();
  const MeshSize solved = read.refined(refinement.levels);
  const double speed = speed_among(comm);
  const double share = speed / comm.sum(speed);
  const std::optional<Gpu> gpu = gpu_in_use();
  const Cost cost = model.cost(solved);
  const Footprint mine = footprint_of(cost, read, solved, {share, gpu.has_value(), false});
  const int neighbours = std::min(placement().ranks, comm.size());
  Squeeze worst{mine.host * neighbours, static_cast<double>(memory_limit())};
  if (gpu) worst = std::min(worst, {mine.gpu * std::min(gpu->ranks, comm.size()), gpu->memory, true});
  worst = comm.least(worst);

  const std::string cells = words::count(std::llround(solved.cells), "cell");
  const std::string need =
      fmt::format("{} would need about {} of memory, and the limit of {} is {}", cells, words::memory(worst.needed),
                  worst.is_gpu ? "a GPU" : "a machine", words::memory(worst.there));
  const std::string fix = fmt::format("{}, or spread the run over more {} with mpirun.",
                                      refinement.levels > 0 ? "Refine fewer times" : "Use a coarser mesh",
                                      worst.is_gpu ? "GPUs" : "machines");
  if (cost.luxury && worst.needed > worst.there)
    throw InputError(
        cost.luxury->place,
        fmt::format("{} would take {}. In all, {}", cost.luxury->name, words::memory(cost.luxury->bytes), need),
        cost.luxury->fix);
  if ((1 - doubt) * worst.needed > worst.there) throw InputError(refinement.place, need, fix);
  if (comm.max(share) * solved.corners > most_corners_a_rank)
    throw InputError(refinement.place, cells + " are beyond the limit of what so few ranks can number", fix);
  if ((1 + doubt) * worst.needed > worst.there) log.warn("The run may not fit: " + need + ".");
}

}  // namespace sprue::driver
