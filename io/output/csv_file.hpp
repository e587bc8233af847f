#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <variant>
#include <vector>

namespace sprue::io {

/// A CSV table that is on the disk row by row. Numbers read back exactly, and one that is not finite is an empty cell.
class CsvFile {
 public:
  using Cell = std::variant<double, std::string>;

  /// Writes the header, or throws a MachineError.
  CsvFile(std::filesystem::path path, const std::vector<std::string>& columns);

  /// If the row cannot be written, that is kept for `check`, and later rows are dropped.
  void add_row(const std::vector<Cell>& values);
  /// Throws a MachineError if anything has been lost.
  void check() const;

 private:
  void write_line(const std::vector<std::string>& cells);

  std::filesystem::path path_;
  std::size_t column_count_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  int failure_ = 0;  ///< the first errno
};

}  // namespace sprue::io
