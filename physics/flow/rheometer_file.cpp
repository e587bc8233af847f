#include "physics/flow/rheometer_file.hpp"

#include <algorithm>
#include <cctype>
#include <initializer_list>
#include <optional>
#include <string_view>

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "physics/flow/rheometer_header.hpp"

namespace sprue::flow {
namespace {

struct Line {
  std::string text;
  Place place;
};

// A header, and all that stands between it and the next.
struct Block {
  RheometerHeader header;
  std::vector<Line> rows = {};
  std::vector<Line> notes = {};
};

std::string in_lower_case(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

bool starts_as_number(const std::string& field) {
  const std::size_t first = field.find_first_not_of("+-.,");
  return first != std::string::npos && is_digit(field[first]);
}

// Titles, remarks and statistics are notes. A line that may be a damaged row is a row, so that it is refused.
bool is_row(const std::string& line, char separator) {
  csv::Fields fields = csv::split(line, separator);
  fields.erase(std::remove(fields.begin(), fields.end(), ""), fields.end());
  if (fields.empty()) return false;
  const std::string first = in_lower_case(fields.front());
  const bool is_error_value = first == "#n/a" || first.back() == '!' || first.back() == '?';  // such as #DIV/0!
  if ((first.front() == '#' && !is_error_value) || first.back() == ':') return false;
  for (const std::string_view statistic : {"mean", "average", "sum", "total", "min", "max"})
    if (first == statistic) return false;
  const auto numbers = std::count_if(fields.begin(), fields.end(), starts_as_number);
  const bool has_words =
      std::any_of(first.begin(), first.end(), [](char c) { return c >= 'a' && c <= 'z' && c != 'e'; });
  return numbers >= 2 || (numbers == 1 && !has_words);
}

// Whether the last quote opens a field. One elsewhere may stand for inches.
bool ends_within_quotes(const std::string& line) {
  if (std::count(line.begin(), line.end(), '"') % 2 == 0) return false;
  const std::size_t quote = line.rfind('"');
  return quote == 0 || std::string_view(",;\t").find(line[quote - 1]) != std::string_view::npos;
}

// A spreadsheet's cell may hold a line break, as between a name and its unit. Such lines are joined.
std::vector<Line> lines_in(const std::string& bytes, const std::string& file) {
  std::vector<Line> lines;
  Place place{file};
  bool goes_on = false;
  for (const std::string& text : csv::lines_of(bytes)) {
    ++place.line;
    if (goes_on)
      lines.back().text += " " + text;
    else
      lines.push_back({text, place});
    if (text.find('"') != std::string::npos) goes_on = ends_within_quotes(lines.back().text);
  }
  if (goes_on) throw InputError(lines.back().place, "a quote is never closed", "Close it, or take it out.");
  return lines;
}

std::vector<Block> blocks_in(const std::string& bytes, const std::string& file) {
  std::vector<Block> blocks;
  for (const auto& [line, place] : lines_in(bytes, file)) {
    if (const std::optional<RheometerHeader> header = RheometerHeader::in(line, place)) {
      blocks.push_back({*header});
    } else if (!blocks.empty()) {
      Block& block = blocks.back();
      if (block.rows.empty() && block.header.take_units(line)) continue;
      (is_row(line, block.header.separator) ? block.rows : block.notes).push_back({line, place});
    }
  }
  if (blocks.empty() && bytes.substr(0, 4) == "PK\3\4")
    throw InputError({file}, "this is a workbook, not text", "Save its sheet as CSV.");
  if (blocks.empty())
    throw InputError({file}, "no line names a column of shear rates and one of viscosities",
                     "Put a header above the rows, such as: Temperature (degC), Shear rate (1/s), Viscosity (Pa*s). "
                     "If there are only stresses, add a column that divides them by the rates.");
  // A title that names both quantities looks like a header, but has no rows.
  const Place last_header = blocks.back().header.place;
  blocks.erase(std::remove_if(blocks.begin(), blocks.end(), [](const Block& block) { return block.rows.empty(); }),
               blocks.end());
  if (blocks.empty())
    throw InputError(last_header, "no row of numbers follows the header",
                     "Give each measurement a row, with the header's separator between its values.");
  return blocks;
}

// Merged cells leave an isotherm's temperature in its first row alone. A gap here and there is a damaged row.
bool is_merged(const Block& block, const RheometerColumn& column) {
  const auto lacks_it = [&](const Line& row) {
    const csv::Fields fields = csv::split(row.text, block.header.separator);
    return column.position >= count_of(fields) || fields[column.position].empty();
  };
  return column.unit.dimension == dim::temperature && !lacks_it(block.rows.front()) &&
         2 * std::count_if(block.rows.begin(), block.rows.end(), lacks_it) > count_of(block.rows);
}

// The values in these columns, row after row, in SI.
std::vector<double> read_values(const Block& block, const std::vector<RheometerColumn>& columns) {
  const RheometerHeader& header = block.header;
  std::vector<csv::Numeral> numerals;
  const bool fills_down = is_merged(block, columns.back());
  for (const auto& [text, place] : block.rows) {
    csv::Fields fields = csv::split(text, header.separator);
    // Spaces do not show which value is missing, so all that follow it would move to the wrong column.
    if (fields.size() > header.names.size() || (header.separator == ' ' && fields.size() < header.names.size()))
      throw InputError(place,
                       fmt::format("the row has {}, and the header on line {} has {}",
                                   words::count(count_of(fields), "value"), header.place.line, header.names.size()),
                       "Give each column a name and a value. With decimal commas, part the values by semicolons.");
    fields.resize(header.names.size());
    if (std::string& last = fields[columns.back().position]; fills_down && last.empty()) last = numerals.back().text;
    for (const RheometerColumn& column : columns)
      numerals.push_back({fields[column.position], {place.file, place.line, header.names[column.position]}});
  }
  std::vector<double> values = csv::read_numbers(numerals, header.separator);
  for (std::size_t k = 0; k < values.size(); ++k) {
    const Unit& unit = columns[k % columns.size()].unit;
    values[k] = unit.to_si(values[k]);
    if (!(values[k] >= 1e-12 && values[k] <= 1e20))
      throw InputError(
          numerals[k].place,
          fmt::format("{} is not between 1e-12 and 1e+20 {}", in_quotes(numerals[k].text), si_unit(unit.dimension)),
          "Delete the row: the fit takes logarithms, so it needs values above 0.");
  }
  return values;
}

void add_rows(const Block& block, const RheometerColumns& columns, RheometerTable& table) {
  if (!table.rows.empty() && table.has_temperatures() != columns.temperature.has_value())
    throw InputError(block.header.place, "only some of the table's blocks have a column of temperatures",
                     "Give each block one.");
  std::vector<RheometerColumn> used{columns.rate, columns.viscosity};
  if (columns.temperature) used.push_back(*columns.temperature);
  const std::vector<double> values = read_values(block, used);
  for (std::size_t row = 0; row < block.rows.size(); ++row) {
    const double* value = &values[row * used.size()];
    table.rows.push_back({value[0], value[1], columns.temperature ? value[2] : 0, block.rows[row].place.line});
  }
}

// The rows of another kind of test would be read by the header above them.
void refuse_foreign_header(const Block& block) {
  for (const auto& [text, place] : block.notes) {
    if (place.line < block.rows.front().place.line || place.line > block.rows.back().place.line) continue;
    const csv::Fields fields = csv::split(text, block.header.separator);
    const auto is_name = [](const std::string& field) { return !field.empty() && !starts_as_number(field); };
    const bool is_like_header =
        fields.size() == block.header.names.size() || text.find_first_of("([") != std::string::npos;
    if (is_like_header && std::count_if(fields.begin(), fields.end(), is_name) > 1)
      throw InputError(place, "this line has no numbers, and is no header with a shear rate and a viscosity",
                       "Delete it. If it is the header of another kind of test, delete its rows too.");
  }
}

// A sample may be called #1, and its rows would vanish.
void warn_of_commented_rows(const Block& block, Log& log) {
  const auto is_commented_row = [&](const Line& note) {
    return note.text.size() > 1 && note.text[0] == '#' && is_digit(note.text[1]) &&
           csv::split(note.text, block.header.separator).size() == block.header.names.size();
  };
  const auto first = std::find_if(block.notes.begin(), block.notes.end(), is_commented_row);
  if (first == block.notes.end()) return;
  log.warn(fmt::format("{}: the fit leaves out {} with # in front, from this line on. To use them, take the # away.",
                       to_string(first->place),
                       words::count(std::count_if(first, block.notes.end(), is_commented_row), "row")));
}

// Isotherms that only their titles tell apart would be taken for one.
void refuse_temperature_in_note(const Block& block, const RheometerTable& table) {
  for (const auto& [text, place] : block.notes) {
    if (place.line < table.rows.front().line || place.line > table.rows.back().line) continue;
    for (const std::string_view sign : {"\xB0", "℃", "deg", "temp", "t =", "t="})  // the first ends ° in UTF-8 too
      if (in_lower_case(text).find(sign) != std::string::npos)
        throw InputError(place, "this line seems to give the temperature of the rows below it, but no column does",
                         "Add a column such as 'Temperature (degC)', with a value in each row.");
  }
}

}  // namespace

RheometerTable parse_rheometer_table(const std::string& bytes, const std::string& file, Log& log) {
  const std::vector<Block> blocks = blocks_in(bytes, file);
  RheometerTable table{file, {}};
  bool is_oscillatory = false;
  for (const Block& block : blocks) {
    const RheometerColumns columns = choose_columns(block.header);
    refuse_foreign_header(block);
    warn_of_commented_rows(block, log);
    add_rows(block, columns, table);
    is_oscillatory = is_oscillatory || columns.is_oscillatory;
    if (columns.is_apparent)
      log.warn(file +
               " has apparent shear rates, and they are taken as true ones. Export the rates and viscosities "
               "with Rabinowitsch's correction.");
  }
  if (!table.has_temperatures())
    for (const Block& block : blocks) refuse_temperature_in_note(block, table);
  if (is_oscillatory)
    log.notice(file +
               " is from oscillation. By Cox and Merz's rule, the angular frequency is taken as the shear rate, "
               "and the complex viscosity as the viscosity. That seldom holds for a filled melt.");
  return table;
}

}  // namespace sprue::flow
