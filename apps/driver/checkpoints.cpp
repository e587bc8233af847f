#include "apps/driver/checkpoints.hpp"

#include <fmt/format.h>

#include "core/base/signals.hpp"
#include "io/folder/checkpoint_writer.hpp"

namespace sprue::driver {

Checkpoints::Checkpoints(const Request& request, const Job& job, io::Claim& claim, Log& log)
    : claim_(claim),
      comm_(claim.comm()),
      log_(log),
      identity_(identity_of(job.deck(), request.deck.parent_path(), job.mesh_digest(), comm_)),
      every_(job.deck().root()["checkpoint"]["every"].number()) {
  if (request.restarts) open();
  defer_stop();
  since_last_.lap();
}

std::string Checkpoints::mark(bool has_converged) const {
  return identity_.digest() + (has_converged ? " converged" : " unconverged");
}

void Checkpoints::open() {
  for (const bool has_converged : {true, false})
    if (claim_.reinstate(mark(has_converged))) {
      finished_earlier_.emplace().converged = has_converged;
      return log_.say(fmt::format("This run has ended already. Its results are in {}.", claim_.folder().string()));
    }
  const std::filesystem::path path = claim_.folder() / io::checkpoint_name;
  if (std::error_code unknown; !comm_.any(comm_.is_root() && std::filesystem::exists(path, unknown)))
    return log_.notice(
        fmt::format("There is no checkpoint in {}, so the run starts from the beginning.", claim_.folder().string()));

  Identity earlier;
  reader_.emplace(path, comm_).keep("run", earlier, restarts_, held_);
  if (const std::optional<std::string> difference = identity_.difference_from(earlier))
    throw InputError({path.string()}, "the checkpoint is of " + *difference,
                     "Go on with the deck and the mesh as they were, or run without --restart to start afresh.");
  ++restarts_;
  log_.say(fmt::format("Going on from {}.", path.string()));
}

io::Claim& Checkpoints::folder() {
  claim_.begin(restarts_ > 0);
  return claim_;
}

void Checkpoints::always_keep(Archive::Listing list) {
  always_ = std::move(list);
  if (reader_) always_(*reader_);
}

void Checkpoints::waypoint(const Solve& solve, const Archive::Listing& list) {
  if (!holds(solve)) return save_if_due(&solve, list);
  reader_.value().stand_on(footing_of(solve.job.part()));
  list(reader_.value());
  reader_.reset();
  since_last_.lap();
}

void Checkpoints::save_if_due(const Solve* solve, const Archive::Listing& list) {
  // The ranks' clocks differ, and a signal may reach only some of them.
  const int noted = stop_signal();
  const int signal = comm_.max(noted > 0 ? noted : since_last_.seconds() >= every_ ? 0 : -1);
  if (signal < 0) return;

  const std::filesystem::path path = folder().take(io::checkpoint_name);
  io::CheckpointWriter writer(path, footing_of(solve != nullptr ? solve->job.part() : nullptr), comm_);
  std::string label = solve != nullptr ? solve->label() : "";
  writer.keep("run", identity_, restarts_, label);
  if (always_) always_(writer);
  if (list) list(writer);
  writer.commit();
  since_last_.lap();
  if (signal > 0)
    throw SharedError(
        Status::stopped,
        fmt::format("Stopped by {}, with a checkpoint in {}.\nTo go on, add --restart to the same command.",
                    name_of_signal(signal), path.string()));
}

void Checkpoints::report(Results& results) const { results.set({"run", "restarts"}, restarts_); }

void Checkpoints::finish(const Results& results) { claim_.finish(mark(results.converged)); }

}  // namespace sprue::driver
