#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/resource.h>

#include "core/base/communicator.hpp"
#include "core/base/error.hpp"

namespace sprue::test {

/// All the ranks that run this test program.
Communicator world();
/// This rank alone.
Communicator self();

/// Runs the tests. Ranks other than the first print only their failures.
int run_tests(int argc, char** argv);

/// Holds if `action` is refused as bad input, with a message that has all of `phrases`.
testing::AssertionResult is_refused(const std::function<void()>& action, const std::vector<std::string>& phrases);

/// The message of the machine's failure that `action` shares among the ranks, or nothing.
std::string shared_failure(const std::function<void()>& action);

/// Stands in for a full disk: while it lives, no file that this process writes may grow beyond `bytes`.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes);
  FileSizeLimit(const FileSizeLimit&) = delete;
  FileSizeLimit& operator=(const FileSizeLimit&) = delete;
  ~FileSizeLimit();

 private:
  void (*handler_)(int);
  rlimit before_ = {};
};

/// Those in its subfolders too, by their paths from it.
std::set<std::string> files_in(const std::filesystem::path& folder);

/// A new folder that is removed again. With a communicator, it is one folder for all its ranks, and collective.
class ScratchFolder {
 public:
  explicit ScratchFolder(const Communicator& comm = self());
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }
  /// Writes a file there, and returns its path.
  std::filesystem::path write(const std::string& name, const std::string& bytes) const;

 private:
  Communicator comm_;
  std::filesystem::path path_;
};

}  // namespace sprue::test
