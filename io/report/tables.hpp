#pragma once

#include <string>
#include <vector>

#include "core/results/results.hpp"

namespace sprue::report {

/// Plain text in rows and columns. The first cell of a row names it.
struct TextTable {
  std::string name;                    ///< its key in summary.json; empty for the values at the top
  std::vector<std::string> head = {};  ///< over all but the first column; none if there is one
  std::vector<std::vector<std::string>> rows = {};
};

/// All the values in workshop units, laid out by their keys alone. Lists of texts are left out.
std::vector<TextTable> tables_of(const Results& results);

}  // namespace sprue::report
