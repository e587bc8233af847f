#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/base/communicator.hpp"
#include "core/partition/part.hpp"
#include "core/results/recorder.hpp"
#include "core/results/results.hpp"
#include "io/output/history_file.hpp"

namespace sprue::io {

/// The folder that a run writes to. All of it is collective, and a failure on any rank is a SharedError on all.
class OutputFolder : public Recorder {
 public:
  /// Makes the folder, and clears away the files of an earlier run, so that they cannot pass for this one's.
  OutputFolder(const Communicator& comm, std::filesystem::path folder);

  /// history.csv grows as the run goes, so that it can be watched. Adding a row does not communicate: a row that
  /// could not be written is reported by `write_fields` or `write_summary`, whichever comes next.
  void begin_history(const std::vector<std::string>& columns) override;
  void add_row(const std::vector<double>& values) override;

  /// fields.vtu, or on several ranks fields.pvtu and a piece for each rank. Returns the name of the one to open.
  std::string write_fields(const Part& part, const std::vector<NodeField>& fields,
                           const std::vector<CellField>& cell_fields = {}) const;
  /// summary.json: `format`, `converged`, and then the values.
  void write_summary(const Results& results) const;

 private:
  Communicator comm_;
  std::filesystem::path folder_;
  std::optional<HistoryFile> history_;  ///< on the first rank only
};

}  // namespace sprue::io
