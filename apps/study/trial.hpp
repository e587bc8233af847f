#pragma once

#include <map>
#include <string>
#include <vector>

#include "apps/study/plan.hpp"
#include "core/results/results.hpp"

namespace sprue::study {

/// What is kept of one run.
struct Outcome {
  Status status = Status::finished;
  std::string failure = {};
  std::map<std::string, double> numbers = {};  ///< one that a defect spoils is not a number
  std::vector<std::string> highlights = {};
  std::map<std::string, bool> defects = {};
  std::vector<std::string> warnings = {};
  double seconds = 0;

  static Outcome of(const Results& results);
  /// `no_number` if there is none.
  double number(const std::string& key) const;
};

std::string pack(const Outcome& outcome);
/// Those of the outcomes that were packed one after the other.
std::vector<Outcome> unpack(const std::vector<char>& bytes);

/// A run, judged by the study's goal and limits.
struct Trial {
  Trial(const Plan& plan, int run, std::vector<Value> given, Outcome found);

  bool has_failed() const { return outcome.status != Status::finished; }
  /// Whether it ran, has any objective that is asked for, and is within all limits.
  bool is_fit() const { return cause.empty(); }
  /// Fit trials come first, then those nearest to their limits, and those without an objective last.
  bool is_better_than(const Trial& other) const;

  int number;  ///< from 1
  std::vector<Value> values;
  Outcome outcome;
  double objective = no_number;
  double cost = no_number;       ///< the objective, turned so that less is better
  std::vector<double> excesses;  ///< over each limit, relative to it; negative within it
  double excess = 0;             ///< the sum of the positive ones
  std::string cause;             ///< why it is not fit
};

}  // namespace sprue::study
