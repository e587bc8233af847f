#include "io/mesh/geo_script.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "core/base/files.hpp"
#include "core/base/words.hpp"
#include "io/mesh/commands.hpp"
#include "io/mesh/text.hpp"

namespace sprue::io {
namespace {

using Tokens = std::vector<std::string_view>;

bool is_name_part(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }
bool is_name(std::string_view token) { return !token.empty() && is_name_part(token[0]) && !is_digit(token[0]); }
bool is_string(std::string_view token) { return token.size() > 1 && (token[0] == '"' || token[0] == '\''); }

bool is_one_of(std::string_view token, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), token) != words.end();
}

std::size_t token_length(std::string_view text) {
  const auto through = [&](std::string_view end, std::size_t from) {
    const std::size_t at = text.find(end, from);
    return at == std::string_view::npos ? text.size() : at + end.size();
  };
  if (starts_with(text, "//")) return through("\n", 2);
  if (starts_with(text, "/*")) return through("*/", 2);
  if (is_string(text)) return through(text.substr(0, 1), 1);
  if (starts_with(text, "==")) return 2;
  return std::max<std::size_t>(1, std::find_if_not(text.begin(), text.end(), is_name_part) - text.begin());
}

// Names, numbers, strings with their quotes, and signs.
Tokens tokens_of(std::string_view text) {
  Tokens tokens;
  while (!text.empty()) {
    const std::string_view token = text.substr(0, token_length(text));
    if (!is_blank(token[0]) && !starts_with(token, "//") && !starts_with(token, "/*")) tokens.push_back(token);
    text.remove_prefix(token.size());
  }
  return tokens;
}

std::string_view token_at(const Tokens& tokens, std::size_t at) { return at < tokens.size() ? tokens[at] : ""; }

// In DefineConstant[a = 1, b = {2, Name "B"}], the names that start an item of the list. Returns where the list ends.
std::size_t note_constants(const Tokens& tokens, std::size_t at, GeoScript& script) {
  for (int depth = 0; ++at < tokens.size();) {
    if (is_one_of(tokens[at], {"[", "(", "{"})) ++depth;
    if (is_one_of(tokens[at], {"]", ")", "}"})) --depth;
    if (depth <= 0) break;
    if (depth == 1 && is_one_of(tokens[at], {"[", "(", ","}) && is_name(token_at(tokens, at + 1)))
      script.parameters.emplace(tokens[at + 1]);
  }
  return at;
}

void note_names(const Tokens& tokens, GeoScript& script) {
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at] == "DefineConstant") {
      at = note_constants(tokens, at, script);
    } else if (tokens[at] == "Exists" && is_name(token_at(tokens, at + 2))) {
      script.parameters.emplace(tokens[at + 2]);
    } else if (is_name(tokens[at])) {
      const bool is_set = is_one_of(token_at(tokens, at + 1), {"=", "In", "["});
      (is_set ? script.assigned : script.mentioned).emplace(tokens[at]);
    }
  }
}

bool starts_command(std::string_view token) {
  return is_one_of(token, {"System", "SystemCall", "NonBlockingSystemCall", "OnelabRun", "ExternalProcess"});
}

// These words are not reserved, so a script may have a variable of such a name.
void refuse_commands(const std::string& text, const Tokens& tokens, const std::filesystem::path& file) {
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const std::string_view next = token_at(tokens, at + 1);
    const bool is_statement = is_string(next) || is_name(next) || next == "(";
    if (starts_command(tokens[at]) && (tokens[at] == "ExternalProcess" ? next == ";" : is_statement))
      refuse_command({file.string(), std::count(text.data(), tokens[at].data(), '\n') + 1},
                     fmt::format("{} would start another program", tokens[at]));
  }
}

// The files that a script names outright.
std::vector<std::string> files_read(const Tokens& tokens, GeoScript& script) {
  std::vector<std::string> names;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (starts_command(tokens[at]) || is_one_of(tokens[at], {"GetEnv", "FileExists", "CommandLine"}))
      script.is_self_contained = false;
    if (!is_one_of(tokens[at],
                   {"Include", "Merge", "MergeWithBoundingBox", "ShapeFromFile", "ListFromFile", "FileName"}))
      continue;
    const std::string_view name = token_at(tokens, at + (is_one_of(token_at(tokens, at + 1), {"(", "[", "="}) ? 2 : 1));
    if (is_string(name))
      names.emplace_back(unquoted(name));
    else
      script.is_self_contained = false;
  }
  return names;
}

// Gmsh stops as soon as it has fetched a last line that has no line break, with only its first statement read.
void refuse_unread_statements(const std::string& text, const Tokens& tokens, const std::filesystem::path& file) {
  const char* last_line = text.data() + (text.rfind('\n') + 1);
  const auto end_of_first = std::find_if(
      tokens.begin(), tokens.end(), [&](std::string_view token) { return token.data() >= last_line && token == ";"; });
  if (tokens.end() - end_of_first > 1)
    throw InputError({file.string(), std::count(text.begin(), text.end(), '\n') + 1},
                     "the last line has several statements and no line break, so Gmsh would read only the first",
                     "End the file with a line break.");
}

}  // namespace

GeoScript scan_geo(const std::filesystem::path& file, const Place& named_at) {
  GeoScript script;
  std::vector<std::filesystem::path> files{file};
  // A file that is not there may be named in a branch that is not taken. Gmsh says so if it is needed.
  const auto add = [&](const std::filesystem::path& path) {
    std::error_code ignored;
    const auto is_same = [&](const std::filesystem::path& known) {
      return std::filesystem::equivalent(path, known, ignored);
    };
    if (std::filesystem::is_regular_file(path, ignored) && std::none_of(files.begin(), files.end(), is_same))
      files.push_back(path);
  };
  add(file.string() + ".opt");  // Gmsh reads a script's options from there unasked
  for (std::size_t k = 0; k < files.size(); ++k) {
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the list grows within this loop.
    const std::filesystem::path path = files[k];
    script.contents.push_back(read_file(path, named_at));
    if (is_one_of(upper_case(path.extension().string()),
                  {".STEP", ".STP", ".IGES", ".IGS", ".BREP", ".STL", ".MSH", ".POS"}))
      continue;
    const Tokens tokens = tokens_of(script.contents.back());
    if (!are_commands_allowed()) refuse_commands(script.contents.back(), tokens, path);
    refuse_unread_statements(script.contents.back(), tokens, path);
    note_names(tokens, script);
    for (const std::string& name : files_read(tokens, script)) add(path.parent_path() / name);
  }
  return script;
}

void check_parameter(const GeoScript& script, const std::string& source, const std::string& name, const Place& place) {
  if (script.parameters.count(name) > 0) return;
  if (script.assigned.count(name) > 0)
    throw InputError(place, fmt::format("{} sets '{}' itself, so this value would have no effect", source, name),
                     fmt::format("Write it there as DefineConstant[ {} = ... ];", name));
  if (script.mentioned.count(name) > 0 || !script.is_self_contained) return;
  const std::vector<std::string> known(script.parameters.begin(), script.parameters.end());
  const std::optional<std::string> nearest = words::nearest(name, known);
  throw InputError(place, fmt::format("{} has no parameter '{}'", source, name),
                   known.empty() ? fmt::format("It has none. Declare one there as DefineConstant[ {} = ... ];", name)
                                 : (nearest ? fmt::format("Did you mean '{}'? ", *nearest) : "") + "It has " +
                                       words::list(known) + ".");
}

}  // namespace sprue::io
