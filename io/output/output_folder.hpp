#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/base/communicator.hpp"
#include "core/base/log.hpp"
#include "core/partition/part.hpp"
#include "core/results/recorder.hpp"
#include "core/results/results.hpp"
#include "io/folder/claim.hpp"
#include "io/output/csv_file.hpp"
#include "io/output/options.hpp"
#include "io/output/states_file.hpp"
#include "io/output/thinned_history.hpp"
#include "io/output/vtu.hpp"

namespace sprue::io {

/// The files that a run writes. All of it is collective, and a failure on any rank is a SharedError on all.
class OutputFolder : public Recorder {
 public:
  /// It borrows the claim, which must have begun.
  explicit OutputFolder(Claim& claim, OutputOptions options = {});

  /// From now on it drops what it is given, until `keep` has loaded what an earlier run was given.
  void await_checkpoint() { awaits_checkpoint_ = true; }
  /// The history, the list of frames, and how far the states have come.
  void keep(Archive& archive);

  /// history.csv grows as the run goes, so that it can be watched. Adding a row does not communicate: a row that
  /// could not be written is reported by `write_fields` or `write_summary`, whichever comes next.
  void begin_history(const std::vector<std::string>& columns) override;
  void add_row(const std::vector<double>& values) override;
  /// On the first rank alone.
  const ThinnedHistory& history() const { return thinned_; }

  /// From now on it takes frames, if its options ask for any. They are on `part`, which it borrows.
  void begin_series(const Part& part);
  double next_frame_time() const override;
  /// A frame goes into series/, and fields.pvd is brought up to date.
  void add_frame(double time, const std::vector<NodeField>& fields, const std::vector<CellField>& cell_fields) override;
  /// Adds the last frame, and warns if the series is not what the deck asked for.
  void end_series(const Results& results, Log& log);

  /// matrix.mtx and load.mtx.
  void add_system(const SymmetricSystem& system) override;

  /// states.csv.
  void begin_states(const std::vector<std::string>& columns) override;
  void add_states(const std::vector<double>& rows) override;
  void end_states() override;

  /// fields.vtu, or on several ranks fields.pvtu and a piece for each rank. Returns the name of the one to open.
  std::string write_fields(const Part& part, const std::vector<NodeField>& fields,
                           const std::vector<CellField>& cell_fields = {},
                           const std::optional<LagrangeField>& high_order = {}) const;
  /// summary.json: `format`, `converged`, and then the values.
  void write_summary(const Results& results) const;

 private:
  /// Returns the name of the file to open. `stem` is relative to the folder.
  std::string write_set(const std::string& stem, const Part& part, const std::vector<NodeField>& fields,
                        const std::vector<CellField>& cell_fields, std::optional<double> time,
                        const std::optional<LagrangeField>& high_order = {}) const;

  Claim& claim_;
  Communicator comm_;
  std::filesystem::path folder_;
  OutputOptions options_;
  bool awaits_checkpoint_ = false;
  // On the first rank only.
  std::optional<CsvFile> history_;
  std::vector<double> rows_;  ///< of the history, one after another
  ThinnedHistory thinned_;

  std::optional<StatesFile> states_;
  const Part* series_part_ = nullptr;
  std::vector<Frame> frames_;
};

}  // namespace sprue::io
