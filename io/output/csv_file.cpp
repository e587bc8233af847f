#include "io/output/csv_file.hpp"

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <stdexcept>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "core/base/error.hpp"
#include "io/output/escape.hpp"

namespace sprue::io {

CsvFile::CsvFile(std::filesystem::path path, const std::vector<std::string>& columns)
    : path_(std::move(path)), column_count_(columns.size()), file_(std::fopen(path_.c_str(), "wb"), std::fclose) {
  if (!file_) failure_ = errno;
  std::vector<std::string> cells(columns.size());
  std::transform(columns.begin(), columns.end(), cells.begin(), csv_cell);
  write_line(cells);
  check();
}

void CsvFile::add_row(const std::vector<Cell>& values) {
  if (values.size() != column_count_) throw std::logic_error("a row of a table does not fit its columns");
  std::vector<std::string> cells(values.size());
  for (std::size_t k = 0; k < values.size(); ++k)
    if (const auto* text = std::get_if<std::string>(&values[k]))
      cells[k] = csv_cell(*text);
    else if (const double number = std::get<double>(values[k]); std::isfinite(number))
      cells[k] = fmt::to_string(number + 0.0);  // adding zero turns -0 into 0
  write_line(cells);
}

void CsvFile::check() const {
  if (failure_ == 0) return;
  throw MachineError(
      fmt::format("'{}' cannot be written ({})", path_.string(), std::generic_category().message(failure_)),
      "Free some space there, or choose a folder that you may write to.");
}

void CsvFile::write_line(const std::vector<std::string>& cells) {
  if (failure_ != 0) return;
  const std::string line = fmt::format("{}\n", fmt::join(cells, ","));
  if (std::fwrite(line.data(), 1, line.size(), file_.get()) != line.size() || std::fflush(file_.get()) != 0)
    failure_ = errno;
}

}  // namespace sprue::io
