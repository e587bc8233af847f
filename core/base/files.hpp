#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

#include "core/base/error.hpp"

namespace sprue {

/// The bytes of a file. If it cannot be read, the InputError is placed at `named_at`.
std::string read_file(const std::filesystem::path& path, const Place& named_at);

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

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::filesystem::path draft_;
  std::FILE* file_ = nullptr;
};

/// Writes `text` as a WholeFile.
void write_file(const std::filesystem::path& path, std::string_view text);

}  // namespace sprue
