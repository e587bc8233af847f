#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace sprue::io {

/// As much of a history as a plot can show: evenly spaced rows, with the first and the last.
class ThinnedHistory {
 public:
  static constexpr std::size_t most_rows = 1000;

  ThinnedHistory() = default;
  explicit ThinnedHistory(std::vector<std::string> columns) : columns_(std::move(columns)) {}

  void add_row(const std::vector<double>& values);

  const std::vector<std::string>& columns() const { return columns_; }
  std::vector<double> column(std::size_t place) const;

 private:
  std::vector<std::string> columns_;
  std::vector<std::vector<double>> rows_;
  std::int64_t added_ = 0;
  std::int64_t stride_ = 1;
  bool is_last_extra_ = false;  ///< off the stride, and kept only for being the last
};

}  // namespace sprue::io
