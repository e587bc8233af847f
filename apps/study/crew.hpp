#pragma once

#include <functional>
#include <map>
#include <vector>

#include "apps/study/trial.hpp"
#include "core/base/communicator.hpp"
#include "core/base/error.hpp"

namespace sprue::study {

/// Solves a design on these ranks, and writes nothing.
using Solve = std::function<Results(const Design& design, const Communicator& ranks)>;

/// Ends the whole study, and not just the run that throws it. Every rank of the study must throw it.
class Halt : public SharedError {
 public:
  explicit Halt(const SharedError& cause) : SharedError(cause) {}
};

/// The ranks of a study, in groups that take a run each. It must outlive whatever was built on a group.
class Crew {
 public:
  Crew(const Communicator& everyone, int ranks_per_run);
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew();

  const Communicator& everyone() const { return everyone_; }
  /// How many runs it can make at once.
  int most_groups() const { return most_groups_; }

  /// Collective. Splits into a group for each design, and returns all their outcomes on every rank.
  std::vector<Outcome> run(const std::vector<Design>& designs, const Solve& solve);

 private:
  Communicator everyone_;
  int most_groups_;
  std::map<int, MPI_Comm> groups_;  ///< this rank's, by the number of groups
};

}  // namespace sprue::study
