#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/base/files.hpp"

namespace sprue::io {

/// A CSV table that grows by whole rows. Numbers read back exactly, and one that is not finite is an empty cell.
class CsvFile {
 public:
  using Cell = std::variant<double, std::string>;

  /// Writes the header, or throws a MachineError.
  CsvFile(const std::filesystem::path& path, const std::vector<std::string>& columns);

  /// If the row cannot be written, that is kept for `check`, and later rows are dropped.
  void add_row(const std::vector<Cell>& values);
  /// Throws a MachineError if anything has been lost.
  void check() const;

 private:
  std::size_t column_count_;
  GrowingFile file_;
  std::optional<MachineError> failure_;
};

}  // namespace sprue::io
