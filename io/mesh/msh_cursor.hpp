#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/error.hpp"
#include "core/base/vec3.hpp"

namespace sprue::io {

/// Reads the values of an MSH file in turn, as text or binary. What is missing or malformed is an InputError.
class MshCursor {
 public:
  MshCursor(std::string_view bytes, std::string source) : bytes_(bytes), source_(std::move(source)) {}

  /// From here on `integer`, `size` and `real` are binary, and a size takes `size_bytes`.
  void set_binary(int size_bytes) { size_bytes_ = size_bytes; }
  bool is_binary() const { return size_bytes_ > 0; }

  /// Enters the next section and returns its name, or an empty one at the end of the file.
  std::string_view begin_section();
  void end_section();
  void skip_section();

  std::int64_t integer();
  std::int64_t size();
  double real();
  Vec3 point();

  // These are text even in a binary file.
  std::string_view word();
  std::int64_t text_integer();
  std::string_view rest_of_line();

  /// `count`, if the rest of the file has room for that many `things` of `values` numbers each.
  Index checked_count(std::int64_t count, int values, const char* things) const;

  [[noreturn]] void refuse(const std::string& cause, const std::string& fix = "Export the mesh again.") const;

 private:
  template <class T>
  T binary();
  void skip_blanks();
  [[noreturn]] void refuse_early_end() const;

  std::string_view bytes_;
  std::string source_;
  std::string_view section_;
  std::size_t at_ = 0;
  int size_bytes_ = 0;
};

}  // namespace sprue::io
