#include "io/output/csv_file.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include <fmt/format.h>

#include "io/output/escape.hpp"

namespace sprue::io {
namespace {

std::string line_of(const std::vector<std::string>& cells) { return fmt::format("{}\n", fmt::join(cells, ",")); }

// Returns its length.
std::size_t write_header(const std::filesystem::path& path, std::vector<std::string> columns) {
  std::transform(columns.begin(), columns.end(), columns.begin(), csv_cell);
  const std::string header = line_of(columns);
  write_file(path, header);
  return header.size();
}

}  // namespace

CsvFile::CsvFile(const std::filesystem::path& path, const std::vector<std::string>& columns)
    : column_count_(columns.size()), file_(path, write_header(path, columns)) {}

void CsvFile::add_row(const std::vector<Cell>& values) {
  if (values.size() != column_count_) throw std::logic_error("a row of a table does not fit its columns");
  std::vector<std::string> cells(values.size());
  for (std::size_t k = 0; k < values.size(); ++k)
    if (const auto* text = std::get_if<std::string>(&values[k]))
      cells[k] = csv_cell(*text);
    else if (const double number = std::get<double>(values[k]); std::isfinite(number))
      cells[k] = fmt::to_string(number + 0.0);  // adding zero turns -0 into 0
  try {
    if (!failure_) file_.append(line_of(cells));
  } catch (const MachineError& error) {
    failure_ = error;
  }
}

void CsvFile::check() const {
  if (failure_) throw MachineError(*failure_);
}

}  // namespace sprue::io
