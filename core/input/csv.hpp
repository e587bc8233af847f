#pragma once

// The lines, fields and numbers of a table that a spreadsheet or an instrument saved as text.

#include <optional>
#include <string>
#include <vector>

#include "core/base/error.hpp"

namespace sprue::csv {

using Fields = std::vector<std::string>;

/// The lines of a file's bytes, in UTF-8 or UTF-16 and with any system's line ends. Blank ones are kept.
std::vector<std::string> lines_of(const std::string& bytes);

/// The fields of a line, without their quotes and the blanks around them. Empty ones at the end are dropped.
/// As a separator, a run of spaces counts once.
Fields split(const std::string& line, char separator);

/// A finite number, whose decimal mark is a point or a comma.
std::optional<double> number_in(std::string field);

/// A field that should hold a number.
struct Numeral {
  std::string text;
  Place place;
};

/// The numbers of one table, whose fields `separator` parted. They share one decimal mark, and the other mark or a
/// space may part their thousands. It refuses what is no number, and a table in which none shows which mark is which.
std::vector<double> read_numbers(const std::vector<Numeral>& numerals, char separator);

}  // namespace sprue::csv
