#pragma once

#include <string>
#include <vector>

#include "apps/driver/checkpoints.hpp"
#include "apps/driver/team.hpp"
#include "io/output/output_folder.hpp"

namespace sprue::driver {

/// What a job hands its user: the files of the output folder, and the closing words. All of it is collective.
class Delivery : private io::OutputFolder {
 public:
  /// `deck` is the user's own, with any study. It borrows `checkpoints` and `times`.
  Delivery(const Request& request, const Deck& deck, Checkpoints& checkpoints, StageTimes& times);

  /// Solves, and meanwhile writes the history, the checkpoints and any time series.
  Results solve(Job& job, Log& log);
  /// Adds `run` to the results, and writes the rest. summary.json comes last, so a folder that has it is whole.
  /// `description` is the case in words.
  void finish(const Job& job, std::vector<std::string> description, Results& results, Log& log);

 private:
  void waypoint(const Archive::Listing& list) override;

  std::string title_;
  std::string deck_text_;
  Checkpoints& checkpoints_;
  StageTimes& times_;
  Team team_;
  std::optional<Solve> solve_;
};

}  // namespace sprue::driver
