#include "apps/driver/set_up.hpp"

#include <cmath>

#include "core/base/machine.hpp"
#include "core/base/words.hpp"
#include "core/domain/domain.hpp"
#include "core/partition/distribute.hpp"
#include "core/partition/refine.hpp"

namespace sprue::driver {
namespace {

// Refining alone needs this much for each fine cell, whatever the physics.
constexpr double least_bytes_a_cell = 120;
// The corners of all of a rank's cells are counted in an Index.
constexpr double most_cells_a_rank = 5e8;

// The system would end a run that exhausts the memory without a word, so one that surely will is refused.
void refuse_what_cannot_fit(const HostMesh& mesh, const Refinement& refinement, int ranks) {
  const double cells = std::ldexp(mesh.cell_count(), mesh.dimension() * refinement.levels) / ranks;
  const double limit = std::min(most_cells_a_rank, static_cast<double>(memory_limit()) / least_bytes_a_cell);
  if (refinement.levels > 0 && cells > limit)
    throw InputError(refinement.place,
                     words::count(refinement.levels, "refinement") + " would give each rank " +
                         words::count(std::llround(cells), "cell") + ", above this machine's limit of " +
                         words::count(std::llround(limit)),
                     "Refine fewer times, or spread the run over more machines with mpirun.");
}

}  // namespace

SetUp::SetUp(const Model& model, HostMesh mesh, const Refinement& refinement, const Communicator& comm, Log& log) {
  Bands bands;
  comm.on_root([&] {
    refuse_what_cannot_fit(mesh, refinement, comm.size());
    model.prepare(mesh, log);
    if (comm.size() > 1) bands = model.bands(mesh);
  });
  part_ = distribute(std::move(mesh), bands, comm);
  for (int level = 0; level < refinement.levels; ++level) part_ = refine(part_, comm);
  domain_ = std::make_unique<Domain>(part_, comm);
  simulation_ = model.set_up(*domain_, log);
}

SetUp::~SetUp() = default;

}  // namespace sprue::driver
