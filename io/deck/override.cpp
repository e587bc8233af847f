#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "core/base/types.hpp"
#include "core/base/words.hpp"
#include "core/input/scanner.hpp"
#include "io/deck/deck.hpp"
#include "io/deck/yaml.hpp"

namespace sprue::io {
namespace {

using Kind = Section::Kind;

constexpr const char* option = "--set";
constexpr const char* usage = "Write KEY.PATH=VALUE, as in --set mesh.refine=2.";

std::string trimmed(const std::string& text) {
  const std::size_t first = text.find_first_not_of(" \t");
  return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(" \t") + 1 - first);
}

// The first step along a path.
struct Step {
  std::string name;
  std::size_t child = 0;  // the number of children, if there is none of that name
};

// A name may hold dots, so the longest one that the path starts with is taken.
Step step_into_table(const Section& table, const std::string& path) {
  Step step{path.substr(0, path.find('.')), table.children.size()};
  for (std::size_t k = 0; k < table.children.size(); ++k) {
    const std::string& name = table.children[k].name;
    if (name.size() >= step.name.size() && (path == name || path.rfind(name + ".", 0) == 0)) step = {name, k};
  }
  return step;
}

Step step_into_list(const Section& list, const std::string& path, const Place& origin) {
  Step step{path.substr(0, path.find('.'))};
  const char* end = step.name.data() + step.name.size();
  const std::from_chars_result read = std::from_chars(step.name.data(), end, step.child);
  if (read.ec != std::errc() || read.ptr != end || step.child > list.children.size())
    throw InputError({origin.file, origin.line, list.place.key},
                     fmt::format("{} is no index into this list of {}", in_quotes(step.name),
                                 words::count(count_of(list.children), "value")),
                     fmt::format("Count from 0. The index {} adds a value at the end.", list.children.size()));
  return step;
}

Step step_into(const Section& section, const std::string& path, const Place& origin) {
  if (section.kind == Kind::scalar)
    throw InputError(
        {origin.file, origin.line, section.place.key},
        fmt::format("this is the single value {}, and has no {} inside", in_quotes(section.text), in_quotes(path)),
        fmt::format(origin.file == option ? "Set all of it: --set '{}=VALUE'." : "Name all of it, as {}.",
                    section.place.key));
  return section.kind == Kind::list ? step_into_list(section, path, origin) : step_into_table(section, path);
}

void assign(Section& section, const std::string& path, Section value, const Place& origin) {
  const Step step = step_into(section, path, origin);
  if (section.kind == Kind::empty) section = {Kind::table, section.name, "", {}, section.place};
  const std::string name = section.kind == Kind::table ? step.name : "";
  if (step.child == section.children.size())
    section.children.push_back(
        {Kind::empty, name, "", {}, place_within({origin.file, origin.line, section.place.key}, step.name)});
  Section& child = section.children[step.child];
  if (step.name.size() < path.size()) {
    assign(child, path.substr(step.name.size() + 1), std::move(value), origin);
  } else {
    child = std::move(value);
    child.name = name;
  }
}

// What is not there needs no removing. But a near miss is refused, or the run would go on with the key in place.
void remove(Section& section, const std::string& path) {
  const Step step = step_into(section, path, {option});
  if (step.child == section.children.size()) {
    if (section.kind != Kind::table) return;
    if (const std::optional<std::string> meant = words::nearest(step.name, section.names()))
      throw InputError(place_within({option, 0, section.place.key}, step.name), "the deck has no such key to remove",
                       fmt::format("Did you mean '{}'?", *meant));
  } else if (step.name.size() < path.size()) {
    remove(section.children[step.child], path.substr(step.name.size() + 1));
  } else {
    section.children.erase(section.children.begin() + static_cast<std::ptrdiff_t>(step.child));
    rekey(section, section.place.key);
  }
}

void check_path(const std::string& path, const Place& origin, const char* fix) {
  if (("." + path + ".").find("..") != std::string::npos)
    throw InputError(origin, in_quotes(path) + " has an empty name in its key", fix);
  if (std::count(path.begin(), path.end(), '.') >= deepest_nesting)
    throw InputError(origin, fmt::format("{} is nested deeper than the limit of {}", in_quotes(path), deepest_nesting),
                     fix);
}

}  // namespace

void apply_override(Section& deck, const std::string& assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string::npos) throw InputError({option}, in_quotes(assignment) + " has no '='", usage);
  const std::string path = trimmed(assignment.substr(0, equals));
  check_path(path, {option}, usage);

  const std::string text = trimmed(assignment.substr(equals + 1));
  if (text == "null" || text == "~")
    remove(deck, path);
  else
    assign(deck, path, parse_yaml(text, {option, 0, path}, Lines::ignored), {option});
}

void set_value(Section& deck, const std::string& path, Section value, const Place& origin) {
  check_path(path, origin, "Give names and indices with dots between them, as in gates.spot.at.0.");
  value.place = origin;
  rekey(value, path);
  assign(deck, path, std::move(value), origin);
}

}  // namespace sprue::io
