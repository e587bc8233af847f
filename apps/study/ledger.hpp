#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "apps/study/crew.hpp"
#include "core/base/log.hpp"
#include "core/results/archive.hpp"
#include "io/output/csv_file.hpp"

namespace sprue::study {

/// What a study asks of whoever runs it. All are collective.
struct Services {
  Solve solve;
  /// Makes the output folder ready, and returns the path of study.csv.
  std::function<std::filesystem::path()> open_folder;
  /// Comes after each round of runs. It must throw if one of them was stopped.
  std::function<void()> after_round = [] {};
};

/// Makes a study's runs and keeps them, the same on every rank. Each is in study.csv as soon as its round ends.
/// The folder is not touched until a run has shown that the input is good, and has the results that the study names.
class Ledger {
 public:
  /// It borrows the plan, the crew and the log.
  Ledger(const Plan& plan, Crew& crew, Services services, Log& log);

  /// Collective. Runs `design(0)` to `design(count - 1)`, several at once if the crew can.
  void run(int count, const std::function<Design(int)>& design);
  /// Collective. Throws the first run's error if the input of every run was bad.
  void refuse_if_all_were_bad() const;
  /// Collective. The outcomes so far. A study that has loaded them chooses its designs as before, and runs only those
  /// that have none.
  void keep(Archive& archive);

  const Plan& plan() const { return plan_; }
  /// A reference to one stays good.
  const std::deque<Trial>& trials() const { return trials_; }
  bool is_sample(const Trial& trial) const { return trial.values.size() > plan_.variables.size(); }
  /// Null if no run has an objective. Samples do not compete.
  const Trial* best() const { return best_; }
  /// The best run's design, or else the deck as it stands.
  const Design& best_design() const { return best_design_; }
  /// The results that are tabled: those that the study names, and the physics' highlights. The story tells of the
  /// first.
  const std::vector<std::string>& results() const { return results_; }

 private:
  bool is_hopeless() const;
  /// Returns whether it had to make any run.
  bool find_outcomes(const std::vector<Design>& designs);
  void add(Design design, Outcome outcome);
  void check_names(const Outcome& outcome);
  void open_table(const Outcome& outcome);
  void write_row(const Trial& trial);
  void tell(const Trial& trial);

  const Plan& plan_;
  Crew& crew_;
  Services services_;
  Log& log_;
  std::deque<Trial> trials_;
  std::map<std::string, Outcome> ahead_;  ///< of designs that have no trial yet, by their names
  const Trial* best_ = nullptr;
  Design best_design_;
  std::vector<std::string> results_;
  bool has_checked_names_ = false;
  bool is_open_ = false;
  std::optional<io::CsvFile> table_;  ///< on the first rank only
};

/// "x 120 mm, y 40 mm".
std::string describe_values(const Plan& plan, const std::vector<Value>& values);

}  // namespace sprue::study
