#pragma once

#include <optional>
#include <string>

#include "apps/driver/driver.hpp"
#include "apps/driver/identity.hpp"
#include "apps/driver/job.hpp"
#include "io/folder/checkpoint_reader.hpp"
#include "io/folder/claim.hpp"

namespace sprue::driver {

/// One of the solves that a deck makes. A checkpoint holds the state of one at most.
struct Solve {
  const Job& job;
  std::string name;  ///< among them

  std::string label() const { return name + "\n" + job.mesh_digest(); }
};

/// When a run saves its state, and what it goes on from. All of it is collective.
class Checkpoints {
 public:
  /// For a restart it opens the folder's checkpoint, and refuses one of another deck or mesh. From here on, a signal
  /// waits for the next waypoint. It borrows the claim and the log.
  Checkpoints(const Request& request, const Job& job, io::Claim& claim, Log& log);

  /// For the restart of a run that needs none: whether it converged.
  const std::optional<Results>& finished_earlier() const { return finished_earlier_; }
  /// Ready to be written to.
  io::Claim& folder();

  /// Names a state that goes into every checkpoint, beside that of a solve. After a restart, this loads it.
  void always_keep(Archive::Listing list);
  /// Whether its next waypoint will load its state.
  bool holds(const Solve& solve) const { return reader_ && held_ == solve.label(); }
  /// As `Recorder::waypoint`.
  void waypoint(const Solve& solve, const Archive::Listing& list);
  /// The same, between solves.
  void waypoint() { save_if_due(nullptr, {}); }

  /// Adds what it has to say to the results.
  void report(Results& results) const;
  /// The run has written its summary.
  void finish(const Results& results);

 private:
  std::string mark(bool has_converged) const;
  void open();
  void save_if_due(const Solve* solve, const Archive::Listing& list);

  io::Claim& claim_;
  Communicator comm_;
  Log& log_;
  Identity identity_;
  double every_;  ///< s of wall time
  Stopwatch since_last_;
  Archive::Listing always_;
  std::optional<Results> finished_earlier_;

  std::int64_t restarts_ = 0;
  std::optional<io::CheckpointReader> reader_;
  std::string held_;  ///< the label of its solve
};

}  // namespace sprue::driver
