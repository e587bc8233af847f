#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/base/communicator.hpp"
#include "core/base/log.hpp"
#include "io/folder/register.hpp"

namespace sprue::io {

inline constexpr const char* summary_name = "summary.json";
inline constexpr const char* checkpoint_name = "checkpoint.sprue";

/// Makes the folder that --output names, or says why it cannot be one.
void make_output_folder(const std::filesystem::path& folder);

/// One run's hold on its output folder. What an earlier run left is moved aside, and goes only once this one has
/// finished. What Sprue did not write is never removed. All of it is collective.
class Claim {
 public:
  /// If a run has been there, it takes the folder and moves that run's summary aside, since this one may yet fail.
  /// Otherwise it touches nothing. A run that `restarts` waits a little for the last ranks of the one before to end.
  /// It borrows the log.
  Claim(const Communicator& comm, std::filesystem::path folder, Log& log, bool restarts = false);
  Claim(const Claim&) = delete;
  Claim& operator=(const Claim&) = delete;
  /// Tells where an earlier run's results are, if they have not been replaced.
  ~Claim();

  const Communicator& comm() const { return comm_; }
  const std::filesystem::path& folder() const { return folder_; }

  /// If the folder holds a run that was finished with this mark, puts its summary back and returns true.
  bool reinstate(const std::string& mark);
  /// A file that this run reads is the user's from now on, whoever wrote it.
  void spare(const std::filesystem::path& input);

  /// Makes the folder ready to be written to, unless it is. A run that `goes_on` keeps the files that are there.
  void begin(bool goes_on = false);
  /// Comes before files of these names are written. One of the user's that is in the way gets another name.
  void take(const std::vector<std::string>& names);
  std::filesystem::path take(const std::string& name);
  /// The same, for a file that this run goes on from.
  std::filesystem::path adopt(const std::string& name);
  /// The summary has been written, so the checkpoint and the earlier run's files go. `mark` is one line.
  void finish(const std::string& mark = unknown_run);

 private:
  /// The mark of a finished run that no restart can take for its own.
  static constexpr const char* unknown_run = "unknown";

  // On the first rank.
  void open();
  std::vector<std::string> names_in(const std::string& subfolder) const;
  void make_way(const std::vector<std::string>& names);
  void move(const std::vector<std::string>& names, const std::string& subfolder);
  void remove(const std::vector<std::string>& names);
  void forget_gone(const std::vector<std::string>& names);
  void set_aside();

  Communicator comm_;
  std::filesystem::path folder_;
  Log& log_;
  bool restarts_;
  bool has_begun_ = false;
  std::optional<Register> register_;  ///< on the first rank only
  std::string moved_;                 ///< what of a finished run has been moved, in words
};

}  // namespace sprue::io
