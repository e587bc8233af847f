#pragma once

// The syntax of a Nastran file: small, large and free fields, continuations and includes.

#include <functional>
#include <string>
#include <vector>

#include "core/base/log.hpp"
#include "core/base/vec3.hpp"
#include "io/mesh/lines.hpp"

namespace sprue::io::nastran {

/// One entry of the bulk data, with its continuations. A field that is not what was asked for is an InputError.
struct Card {
  std::string name;                 ///< in upper case, without a star
  std::vector<std::string> fields;  ///< those after the name, without continuation marks
  Place place;

  bool is_blank(int field) const { return field >= count_of(fields) || fields[field].empty(); }
  GlobalIndex integer(int field) const;
  GlobalIndex integer_or(int field, GlobalIndex blank) const { return is_blank(field) ? blank : integer(field); }
  /// Three fields, of which a blank one is 0.
  Vec3 point(int first_field) const;
};

/// What is told of a file, in the file's order.
struct Listener {
  std::function<void(const Card&)> card;
  /// A statement of the case control that has an equals sign, with the lines that continue it.
  std::function<void(std::string_view statement, const Place&)> statement;
  /// A line that starts with a dollar sign.
  std::function<void(std::string_view)> comment;
};

/// Reads up to ENDDATA.
void scan(Lines& lines, const Listener& listener, Log& log);

}  // namespace sprue::io::nastran
