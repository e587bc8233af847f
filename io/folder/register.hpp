#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/base/files.hpp"

namespace sprue::io {

/// The list, kept in an output folder, of the files there that Sprue wrote. Whoever has it open has the folder to
/// itself. A name that is lost from it only makes a file count as the user's. Names are relative to the folder.
class Register {
 public:
  static constexpr const char* file_name = ".sprue";

  /// Refuses a folder that another run still has after `patience` seconds. It clears away the drafts of a killed run.
  Register(std::filesystem::path folder, double patience);
  Register(const Register&) = delete;
  Register& operator=(const Register&) = delete;
  ~Register() = default;

  /// False on a file system that has no locks.
  bool is_locked() const { return lock_.holds; }

  const std::set<std::string>& names() const { return names_; }
  bool has(const std::string& name) const { return names_.count(name) > 0; }
  /// Comes before they are written.
  void add(const std::vector<std::string>& names);
  void forget(const std::vector<std::string>& names);

  /// A line of text about the run that the files are of.
  const std::string& mark() const { return mark_; }
  void set_mark(const std::string& mark);

 private:
  /// The system lets go of it when the process ends, however that comes about.
  struct Lock {
    Lock(const std::filesystem::path& folder, double patience);
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock();

    int descriptor;
    bool holds = true;
  };

  void read();
  void remove_drafts() const;
  void rewrite();

  std::filesystem::path folder_;
  Lock lock_;
  std::set<std::string> names_;
  std::string mark_;
  std::optional<GrowingFile> file_;
};

/// Whether a value of `errno` tells of a full disk, which is the machine's failure and no bad input.
bool is_out_of_space(int error);

/// Bad input: `cause` says why the folder cannot take a run's output.
[[noreturn]] void refuse_folder(const std::filesystem::path& folder, const std::string& cause);

}  // namespace sprue::io
