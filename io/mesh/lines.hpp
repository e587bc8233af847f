#pragma once

#include <deque>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/error.hpp"

namespace sprue::io {

/// The lines of a text file and of the files that it includes.
class Lines {
 public:
  Lines(const std::filesystem::path& file, const Place& named_at);

  /// The next line, without its end. It lasts until the next call.
  std::optional<std::string_view> next();
  /// The line after the latest in the same file, or an empty one.
  std::string_view peek() const;
  /// Where the latest line stands.
  const Place& place() const { return open_.back().place; }
  /// Whether the latest line stops at the end of its file with no line break, as that of a cut file would.
  bool is_unfinished() const { return open_.back().at > open_.back().text.size(); }

  /// Makes the lines of another file come next. It is looked for beside the file that names it, then beside the first.
  void include(std::string_view name);

 private:
  struct File {
    std::filesystem::path path;
    std::string text;
    Place place;
    std::size_t at = 0;
  };

  void open(const std::filesystem::path& file, const Place& named_at);

  std::deque<File> open_;
  int included_ = 0;
};

}  // namespace sprue::io
