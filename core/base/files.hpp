#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

#include "core/base/error.hpp"

namespace sprue {

/// The bytes of a file. If it cannot be read, or is larger than half the memory, the InputError is placed at
/// `named_at`.
std::string read_file(const std::filesystem::path& path, const Place& named_at);
/// The same, but of a file that is larger than `most` it returns only the start, which is larger too.
std::string read_file_up_to(const std::filesystem::path& path, const Place& named_at, std::size_t most);

/// A text file's bytes as UTF-8 without a byte-order mark. UTF-16 is converted, and line ends stay as they are.
std::string to_utf8(std::string bytes);

/// A file that appears whole or not at all: it is written under another name and renamed by `commit`.
/// Every failure is a MachineError.
class WholeFile {
 public:
  explicit WholeFile(std::filesystem::path path);
  WholeFile(const WholeFile&) = delete;
  WholeFile& operator=(const WholeFile&) = delete;
  ~WholeFile();

  void write(const void* bytes, std::size_t size);
  void write(std::string_view text) { write(text.data(), text.size()); }
  void commit();
  /// The same, and it is on the disk when this returns, so that it outlasts a loss of power.
  void commit_durably();

 private:
  std::filesystem::path path_;
  std::filesystem::path draft_;
  std::FILE* file_ = nullptr;
};

/// A file that grows by whole pieces. Every failure is a MachineError, and leaves the pieces before it.
class GrowingFile {
 public:
  /// It starts from the first `size` bytes of what is there.
  GrowingFile(std::filesystem::path path, std::uint64_t size);
  GrowingFile(const GrowingFile&) = delete;
  GrowingFile& operator=(const GrowingFile&) = delete;
  ~GrowingFile();

  std::uint64_t size() const { return size_; }
  void append(std::string_view piece);
  /// Returns once it is on the disk.
  void make_durable() const;

 private:
  std::filesystem::path path_;
  std::uint64_t size_;
  int descriptor_;
};

/// The failure that `errno` tells of, in writing this file.
[[noreturn]] void fail_to_write(const std::filesystem::path& path);

/// Writes `text` as a WholeFile.
void write_file(const std::filesystem::path& path, std::string_view text);

}  // namespace sprue
