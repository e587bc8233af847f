#include "io/deck/deck.hpp"

#include <algorithm>
#include <string_view>

#include <fmt/format.h>

#include "core/base/files.hpp"
#include "io/deck/yaml.hpp"

namespace sprue::io {
namespace {

// A mechanism of 2,000 species has a tenth of either.
constexpr std::size_t most_bytes_of_data = 30'000'000;
constexpr std::int64_t most_values_of_data = 2'000'000;
constexpr const char* not_a_deck_fix =
    "A deck is a YAML file of keys and values, such as 'physics: infusion', and names its mesh under 'mesh'.";

bool is_control(char c) { return static_cast<unsigned char>(c) < 0x20U && c != '\t'; }

// The line, or nothing of it if it holds only a comment: yaml-cpp stumbles over a tab before one.
std::string_view checked_line(std::string_view line, const Place& place, const char* fix_for_other_files) {
  if (std::any_of(line.begin(), line.end(), is_control))
    throw InputError(place, "this is not a text file", fix_for_other_files);
  const std::size_t indent = line.find_first_not_of(" \t");
  if (indent == std::string_view::npos || line[indent] == '#') return {};
  if (line.find('\t') < indent)
    throw InputError(place, "the line is indented with a tab, which YAML does not allow", "Indent with spaces.");
  if (line.substr(indent, 2) == "\u00A0")
    throw InputError(place, "the line is indented with no-break spaces, as text from a web page often is",
                     "Type the indentation again, with plain spaces.");
  return line;
}

// With LF for every kind of line end.
std::string checked_text(std::string_view text, const std::string& file, const char* fix_for_other_files) {
  std::string lines;
  for (Place place{file, 1}; !text.empty(); ++place.line) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    lines += checked_line(text.substr(0, end), place, fix_for_other_files);
    lines += '\n';
    text.remove_prefix(std::min(end + (text.substr(end, 2) == "\r\n" ? 2 : 1), text.size()));
  }
  return lines;
}

}  // namespace

Section parse_deck(const std::string& bytes, const std::string& file) {
  if (bytes.size() > most_bytes_of_deck)
    throw InputError(
        {file}, fmt::format("the file is larger than the limit of {} MB for a deck", most_bytes_of_deck / 1'000'000),
        not_a_deck_fix);
  Section deck = parse_yaml(checked_text(to_utf8(bytes), file, not_a_deck_fix), {file}, Lines::counted);
  if (deck.kind == Section::Kind::empty) throw InputError({file}, "the deck is empty", not_a_deck_fix);
  if (deck.kind != Section::Kind::table) {
    const char* found = deck.kind == Section::Kind::list ? "a list" : "plain text";
    throw InputError({file}, fmt::format("the file holds {}, not a table of keys", found), not_a_deck_fix);
  }
  return deck;
}

Section read_yaml(const std::string& file, const Place& named_at) {
  constexpr const char* fix = "Name a YAML file.";
  std::string bytes = read_file_up_to(file, named_at, most_bytes_of_data);
  if (bytes.size() > most_bytes_of_data)
    throw InputError(named_at,
                     fmt::format("'{}' is larger than the limit of {} MB", file, most_bytes_of_data / 1'000'000), fix);
  return parse_yaml(checked_text(to_utf8(std::move(bytes)), file, fix), {file}, Lines::counted, most_values_of_data);
}

}  // namespace sprue::io
