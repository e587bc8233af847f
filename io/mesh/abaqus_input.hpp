#pragma once

// The syntax of an Abaqus input file: keyword lines, the data lines below them, comments and includes.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/vec3.hpp"
#include "io/mesh/lines.hpp"

namespace sprue::io::abaqus {

/// A line such as `*Solid Section, elset=Rib`. Its name and its parameters' are in upper case, without blanks.
struct Keyword {
  std::string name;
  std::map<std::string, std::string> parameters;
  Place place;

  bool has(const std::string& parameter) const { return parameters.count(parameter) > 0; }
  /// A parameter's value. Without one, it is an InputError.
  const std::string& value(const std::string& parameter) const;
};

class Input {
 public:
  Input(const std::filesystem::path& file, const Place& named_at) : lines_(file, named_at) {}

  /// Passes over any data that is left. Nothing at the end of the file.
  std::optional<Keyword> next_keyword();
  /// Makes the file that a keyword's INPUT names, if it has one, its data.
  void include_data(const Keyword& keyword);

  /// Moves to the next data line, if one comes before the next keyword.
  bool next_data();
  /// The data line's fields, without the empty one after a trailing comma.
  const std::vector<std::string_view>& fields() const { return fields_; }
  GlobalIndex integer(int field) const;
  /// A blank or missing field is 0.
  double real(int field) const;
  Vec3 point(int first_field) const { return {real(first_field), real(first_field + 1), real(first_field + 2)}; }

  const Place& place() const { return lines_.place(); }
  /// Whether the data line is the last of its file and has no line break.
  bool is_unfinished() const { return lines_.is_unfinished(); }

 private:
  Keyword read_keyword(std::string_view line);
  [[noreturn]] void refuse_field(int field, const char* expected) const;

  Lines lines_;
  std::optional<Keyword> waiting_;
  std::vector<std::string_view> fields_;
};

}  // namespace sprue::io::abaqus
