#pragma once

#include <fstream>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/input/csv.hpp"
#include "physics/kinetics/case.hpp"

namespace sprue::kinetics {

/// A CSV file of states, read a row at a time.
class StatesTable {
 public:
  /// Reads its header. It borrows the Case.
  explicit StatesTable(const Case& setup);

  /// Moves on to the next row, if there is one.
  bool next();
  /// That row, as a state.
  void read(double* state);

 private:
  bool next_line();
  void find_header();
  void read_header();
  bool read_plain_numbers();
  void read_any_numbers();

  const Case& setup_;
  std::ifstream file_;
  std::string text_;  ///< a piece of the file, from the line at hand on
  std::size_t at_ = 0;
  std::string line_;
  Place place_;
  char separator_ = ',';
  csv::Fields names_;
  std::vector<int> columns_;  ///< in a state, of each of the file's
  std::vector<double> numbers_;
  std::optional<csv::Numeral> telling_;  ///< a number that shows the file's decimal mark
};

}  // namespace sprue::kinetics
